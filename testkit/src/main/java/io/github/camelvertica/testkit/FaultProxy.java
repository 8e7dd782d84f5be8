package io.github.camelvertica.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A TCP proxy on loopback, in front of a server on loopback, that breaks its connections on demand. */
public final class FaultProxy implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("127\\.0\\.0\\.1:(\\d+)");

    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final ServerSocket listener = new ServerSocket(0, 100, loopback);
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean loseAnswer = new AtomicBoolean();

    private final AtomicLong roundTrips = new AtomicLong();
    private final int serverPort;
    private final String url;
    private volatile boolean stalled;
    private volatile boolean down;
    private volatile boolean frozen;
    private volatile Duration delay = Duration.ZERO;

    /** @param serverUrl any URL with {@code 127.0.0.1:PORT} in it */
    public FaultProxy(String serverUrl) throws IOException {
        Matcher address = ADDRESS.matcher(serverUrl);
        if (!address.find()) {
            listener.close();
            throw new IllegalArgumentException("Faults are injected only in front of a server on 127.0.0.1");
        }
        serverPort = Integer.parseInt(address.group(1));
        url = address.replaceFirst("127.0.0.1:" + listener.getLocalPort());
        inBackground(this::accept);
    }

    /** The server's URL, through this proxy. */
    public String url() {
        return url;
    }

    /** How often the server has answered after the client had sent. */
    public long roundTrips() {
        return roundTrips.get();
    }

    /** Adds this much to each round trip, as distance would. */
    public void delay(Duration delay) {
        this.delay = delay;
    }

    /** Closes every open connection. New ones work. */
    public void cut() {
        sockets.forEach(this::close);
    }

    /** Lets the next request through, and cuts its connection when the server answers. */
    public void loseNextAnswer() {
        loseAnswer.set(true);
    }

    /** While true, connections stay open and all that is sent on them is lost. */
    public void stall(boolean stalled) {
        this.stalled = stalled;
    }

    /** While true, nothing more is read, so that a sender blocks once its buffers are full. */
    public void freeze(boolean frozen) {
        this.frozen = frozen;
    }

    /** While true, new connections are closed at once. */
    public void down(boolean down) {
        this.down = down;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket client = open(listener.accept());
                if (down) {
                    close(client);
                    continue;
                }
                connect(client);
            } catch (IOException closed) {
                // The loop ends if it was the listener.
            }
        }
    }

    private void connect(Socket client) {
        try {
            Socket server = open(new Socket(loopback, serverPort));
            AtomicBoolean asked = new AtomicBoolean();
            inBackground(() -> pass(client, server, false, asked));
            inBackground(() -> pass(server, client, true, asked));
        } catch (IOException serverIsDown) {
            close(client);
        }
    }

    private void pass(Socket from, Socket to, boolean answers, AtomicBoolean asked) {
        byte[] buffer = new byte[16_384];
        try {
            for (int read = from.getInputStream().read(buffer);
                    read >= 0;
                    read = from.getInputStream().read(buffer)) {
                while (frozen && !listener.isClosed()) {
                    LockSupport.parkNanos(1_000_000);
                }
                if (answers && loseAnswer.getAndSet(false)) {
                    break;
                } else if (!stalled) {
                    if (asked.getAndSet(!answers) && answers) {
                        roundTrips.incrementAndGet();
                        LockSupport.parkNanos(delay.toNanos());
                    }
                    to.getOutputStream().write(buffer, 0, read);
                }
            }
        } catch (IOException cut) {
            // Either side may go at any time; the other follows below.
        }
        close(from);
        close(to);
    }

    private Socket open(Socket socket) throws IOException {
        sockets.add(socket);
        socket.setTcpNoDelay(true);
        return socket;
    }

    private void close(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "fault-proxy");
        thread.setDaemon(true);
        thread.start();
    }
}
