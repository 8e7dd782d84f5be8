package io.github.camelvertica.testkit.vertica;

import java.io.IOException;
import java.net.Socket;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Everything on a new connection up to the login: load balancing, TLS, cancel requests and the password. */
final class Handshake {
    private static final int SSL_REQUEST = 80877103;
    private static final int LOAD_BALANCE_REQUEST = 80936960;

    enum Method {
        PASSWORD,
        KERBEROS,
        OAUTH
    }

    /** How a client must log in, and the only answer that is accepted. */
    record Challenge(Method method, String secret) {
        Fields request() {
            return switch (method) {
                case PASSWORD -> new Fields().int32(3);
                case KERBEROS -> new Fields().int32(7);
                // The five settings of an identity provider, of which there is none.
                case OAUTH -> new Fields().int32(12).bytes(new byte[5]);
            };
        }
    }

    private final VerticaStandIn server;
    private final Socket socket;
    private Wire client;
    private boolean encrypted;

    record Admitted(Wire client, Login login) {}

    Handshake(VerticaStandIn server, Socket socket) throws IOException {
        this.server = server;
        this.socket = socket;
        this.client = new Wire(socket);
    }

    /** Empty if the connection was for a cancel request, or the login was refused. */
    Optional<Admitted> run() throws IOException {
        while (true) {
            Message request = client.readUntyped();
            switch (request.int32()) {
                case LOAD_BALANCE_REQUEST -> balance();
                case SSL_REQUEST -> encrypt();
                case Postgres.CANCEL_REQUEST -> {
                    server.cancel(request.body().getLong());
                    return Optional.empty();
                }
                default -> {
                    return logIn(new Login(parameters(request), encrypted));
                }
            }
        }
    }

    private void balance() throws IOException {
        int port = server.redirectPort();
        if (port == 0) {
            client.sendByte('N');
        } else {
            client.send('Y', new Fields().int32(port).string(VerticaStandIn.HOST));
        }
    }

    private void encrypt() throws IOException {
        Certificate certificate = server.certificate();
        client.sendByte(certificate == null ? 'N' : 'S');
        client.flush();
        if (certificate != null) {
            client = new Wire(
                    KeyStores.shared().context(certificate).getSocketFactory().createSocket(socket, null, true));
            encrypted = true;
        }
    }

    private static Map<String, String> parameters(Message startup) {
        Map<String, String> parameters = new HashMap<>();
        for (String name = startup.string(); !name.isEmpty(); name = startup.string()) {
            // This one value is a raw integer, which has NULs of its own.
            String version = name.equals("protocol_version") ? startup.int16() + "." + startup.int16() : "";
            parameters.put(name, version + startup.string());
        }
        return Map.copyOf(parameters);
    }

    private Optional<Admitted> logIn(Login login) throws IOException {
        server.script().onLogin(login);
        SqlError refusal = server.refusal();
        Challenge challenge = server.challenge();
        if (refusal == null && challenge != null) {
            client.send('R', challenge.request());
            if (challenge.method() == Method.KERBEROS || !client.read().string().equals(challenge.secret())) {
                refusal = new SqlError(Severity.FATAL, "28000", 3781, "Invalid username or password");
            }
        }
        if (refusal != null) {
            refusal.sendTo(client);
            client.flush();
            return Optional.empty();
        }
        client.send('R', new Fields().int32(0));
        return Optional.of(new Admitted(client, login));
    }
}
