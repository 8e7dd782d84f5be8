package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Makes the keys with the JDK's keytool when they are first needed, so that none is kept in the repository. */
final class KeyStores {
    private static final String PASSWORD = Certificate.TRUST_STORE_PASSWORD;
    private static @Nullable KeyStores shared;

    private final Map<Certificate, SSLContext> contexts = new EnumMap<>(Certificate.class);
    private final Path trustStore;

    private KeyStores() throws IOException, GeneralSecurityException {
        Path directory = Files.createTempDirectory("vertica-stand-in");
        directory.toFile().deleteOnExit();
        KeyStore trusted = KeyStore.getInstance("JKS");
        trusted.load(null, null);
        for (Certificate certificate : Certificate.values()) {
            KeyStore keys = generate(certificate, directory.resolve(certificate + ".p12"));
            KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            managers.init(keys, PASSWORD.toCharArray());
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(managers.getKeyManagers(), null, null);
            contexts.put(certificate, context);
            if (certificate != Certificate.UNTRUSTED) {
                trusted.setCertificateEntry(certificate.name(), keys.getCertificate("server"));
            }
        }
        trustStore = directory.resolve("trust.jks");
        trustStore.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(trustStore)) {
            trusted.store(out, PASSWORD.toCharArray());
        }
    }

    static synchronized KeyStores shared() {
        if (shared == null) {
            try {
                shared = new KeyStores();
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalStateException("Cannot make the stand-in's certificates", e);
            }
        }
        return shared;
    }

    private static KeyStore generate(Certificate certificate, Path file) throws IOException, GeneralSecurityException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-genkeypair", "-alias", "server", "-keyalg", "EC", "-validity", "7"));
        command.addAll(List.of("-dname", certificate.subject, "-ext", "san=" + certificate.hosts));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.onExit().join().exitValue() != 0) {
            throw new IOException("keytool failed: " + output);
        }
        KeyStore keys = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        Files.delete(file);
        return keys;
    }

    SSLContext context(Certificate certificate) {
        return Objects.requireNonNull(contexts.get(certificate));
    }

    Path trustStore() {
        return trustStore;
    }
}
