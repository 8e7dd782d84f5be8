package io.github.camelvertica.testkit.vertica;

import io.github.camelvertica.testkit.Server;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A stand-in for one Vertica node, on loopback. It starts out in plaintext and lets anyone in; each setting applies to
 * the connections made after it. All stand-ins in a JVM hold the same tables, as the nodes of a cluster do.
 */
public final class VerticaStandIn implements Server, AutoCloseable {
    public static final String HOST = "127.0.0.1";

    private static final Logger LOG = LoggerFactory.getLogger(VerticaStandIn.class);
    private static final long STACK_BYTES = 16L << 20;
    private static @Nullable VerticaStandIn shared;

    private final ServerSocket listener;
    private final Script script;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Map<Long, Cancellation> sessions = new ConcurrentHashMap<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Certificate certificate;
    private volatile Handshake.@Nullable Challenge challenge;
    private volatile @Nullable SqlError refusal;
    private volatile int redirectPort;

    private VerticaStandIn(Script script) throws IOException {
        Backing.install();
        this.script = script;
        this.listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    }

    /** A stand-in of the caller's own, to be closed. */
    public static VerticaStandIn start() {
        return start(new Script(true));
    }

    /** The one behind {@code Engine}. It lives as long as the JVM, so it keeps no record of what it receives. */
    public static synchronized Server shared() {
        if (shared == null) {
            shared = start(new Script(false));
        }
        return shared;
    }

    private static VerticaStandIn start(Script script) {
        try {
            VerticaStandIn standIn = new VerticaStandIn(script);
            inBackground(standIn::accept);
            return standIn;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Offers TLS. A client may still choose plaintext; {@link #logins} tells which it did. */
    public VerticaStandIn tls(Certificate presented) {
        certificate = presented;
        return this;
    }

    public VerticaStandIn requirePassword(String required) {
        return require(new Handshake.Challenge(Handshake.Method.PASSWORD, required));
    }

    public VerticaStandIn requireOAuthToken(String required) {
        return require(new Handshake.Challenge(Handshake.Method.OAUTH, required));
    }

    /** Asks for a Kerberos ticket. There is no key to check one with, so nobody gets in. */
    public VerticaStandIn requireKerberos() {
        return require(new Handshake.Challenge(Handshake.Method.KERBEROS, ""));
    }

    private VerticaStandIn require(Handshake.Challenge required) {
        challenge = required;
        return this;
    }

    public VerticaStandIn refuseLogins(String state, int code) {
        refusal = new SqlError(Severity.FATAL, state, code, "A login refusal scripted in the Vertica stand-in");
        return this;
    }

    public VerticaStandIn acceptLogins() {
        refusal = null;
        return this;
    }

    /** Sends clients that ask for load balancing to the other stand-in. */
    public VerticaStandIn redirectTo(VerticaStandIn other) {
        redirectPort = other.port();
        return this;
    }

    /** Applies the fault to the next executions, on any connection, of statements in which the case-blind regex is found. */
    public VerticaStandIn onNext(int times, String regex, Fault fault) {
        script.add(times, regex, fault);
        return this;
    }

    public List<Login> logins() {
        return script.logins();
    }

    /** The text of each statement that clients asked to execute, in order, the driver's own included. */
    public List<String> statements() {
        return script.statements();
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Without a password or TLS settings. */
    @Override
    public String jdbcUrl(String schema) {
        return "jdbc:vertica://" + HOST + ":" + port() + "/db?user=dbadmin&SearchPath=" + schema;
    }

    @Override
    public String accountUrl(String schema) {
        return "vertica://dbadmin@" + HOST + ":" + port() + "/db?tlsmode=none&jdbc.SearchPath=" + schema;
    }

    /** Hangs up on every client, and goes on listening. */
    public void dropConnections() {
        try {
            for (Socket socket : sockets) {
                socket.close();
            }
            for (Cancellation session : sessions.values()) {
                session.request();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        dropConnections();
        closed.countDown();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                sockets.add(socket);
                inBackground(() -> serve(socket));
            }
        } catch (IOException e) {
            LOG.debug("No longer listening: {}", e.toString());
        }
    }

    private void serve(Socket socket) {
        long cancelKey = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        try (socket) {
            Optional<Handshake.Admitted> admitted =
                    listener.isClosed() ? Optional.empty() : new Handshake(this, socket).run();
            if (admitted.isPresent()) {
                try (Postgres postgres = Backing.connect()) {
                    Cancellation cancellation = new Cancellation(postgres);
                    sessions.put(cancelKey, cancellation);
                    new Session(this, admitted.get(), postgres, cancellation).serve(cancelKey);
                }
            }
        } catch (IOException e) {
            LOG.debug("A connection ended: {}", e.toString());
        } finally {
            sessions.remove(cancelKey);
            sockets.remove(socket);
        }
    }

    /** The stack has room for the most deeply nested SQL that is allowed. */
    private static void inBackground(Runnable task) {
        Thread thread = new Thread(null, task, "vertica-stand-in", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
    }

    void cancel(long key) throws IOException {
        Cancellation session = sessions.get(key);
        if (session != null) {
            session.request();
        }
    }

    void pause(Duration duration) throws IOException {
        try {
            if (closed.await(duration.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new EOFException("Closed during a stall");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }

    Script script() {
        return script;
    }

    @Nullable
    Certificate certificate() {
        return certificate;
    }

    Handshake.@Nullable Challenge challenge() {
        return challenge;
    }

    @Nullable
    SqlError refusal() {
        return refusal;
    }

    int redirectPort() {
        return redirectPort;
    }
}
