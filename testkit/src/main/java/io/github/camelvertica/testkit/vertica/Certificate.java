package io.github.camelvertica.testkit.vertica;

import java.nio.file.Path;

/** The certificates that a stand-in can present. */
public enum Certificate {
    /** In the trust store, and issued to 127.0.0.1 and localhost. */
    TRUSTED("CN=localhost", "ip:127.0.0.1,dns:localhost"),
    /** Rightly named, but not in the trust store. */
    UNTRUSTED("CN=localhost,O=Stranger", "ip:127.0.0.1,dns:localhost"),
    /** In the trust store, but issued to another host. */
    WRONGLY_NAMED("CN=elsewhere.invalid", "dns:elsewhere.invalid");

    public static final String TRUST_STORE_PASSWORD = "stand-in";

    final String subject;
    final String hosts;

    Certificate(String subject, String hosts) {
        this.subject = subject;
        this.hosts = hosts;
    }

    /** A JKS file for the driver's {@code TrustStorePath}, which lasts as long as the JVM. */
    public static Path trustStore() {
        return KeyStores.shared().trustStore();
    }
}
