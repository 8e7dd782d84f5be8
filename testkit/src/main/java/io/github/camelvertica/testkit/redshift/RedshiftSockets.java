package io.github.camelvertica.testkit.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * The driver's socket factory on the stand-in. It drops the startup settings that only Redshift knows, and passes
 * every statement through {@link RedshiftSql}.
 */
public final class RedshiftSockets extends SocketFactory {
    private static final int PROTOCOL_3 = 3 << 16;
    private static final Set<String> OWN_SETTINGS =
            Set.of("driver_version", "driver_discovery_version", "os_version", "client_protocol_version");
    private static final Map<String, Queue<String>> REFUSED = new ConcurrentHashMap<>();

    private final @Nullable String record;

    /** @param record the name under which refusals are kept, or null to keep none */
    public RedshiftSockets(@Nullable String record) {
        this.record = record;
    }

    /** What has been refused under this name since it was last asked. */
    public static List<String> takeRefused(String record) {
        Queue<String> refused = REFUSED.remove(record);
        return refused == null ? List.of() : List.copyOf(refused);
    }

    @Override
    public Socket createSocket() {
        return new Socket() {
            private @Nullable Messages messages;

            @Override
            public synchronized OutputStream getOutputStream() throws IOException {
                if (messages == null) {
                    messages = new Messages(super.getOutputStream());
                }
                return messages;
            }
        };
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw connectsByItself();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw connectsByItself();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw connectsByItself();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw connectsByItself();
    }

    private static UnsupportedOperationException connectsByItself() {
        return new UnsupportedOperationException("The driver asks for unconnected sockets");
    }

    /** What PostgreSQL is sent for a statement. A refused one becomes a syntax error that gives the reason. */
    private String forPostgres(String sql) {
        Optional<String> lacking = RedshiftSql.lacking(sql);
        if (lacking.isEmpty()) {
            return RedshiftSql.forPostgres(sql);
        } else if (record != null) {
            REFUSED.computeIfAbsent(record, unused -> new ConcurrentLinkedQueue<>())
                    .add(lacking.get() + " in " + sql);
        }
        return "\"Redshift has no " + lacking.get() + "\"";
    }

    /** Holds what the driver writes until it flushes, and sends the messages that are whole. */
    private final class Messages extends ByteArrayOutputStream {
        private final OutputStream server;
        private boolean started;

        Messages(OutputStream server) {
            this.server = server;
        }

        @Override
        public synchronized void flush() throws IOException {
            ByteBuffer in = ByteBuffer.wrap(toByteArray());
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            // Only the first message has no type before its length.
            for (int head = started ? 1 : 0;
                    in.remaining() >= head + Integer.BYTES && in.remaining() >= head + in.getInt(in.position() + head);
                    head = 1) {
                int type = started ? in.get() : 0;
                byte[] body = new byte[in.getInt() - Integer.BYTES];
                in.get(body);
                byte[] sent = !started ? startup(body) : type == 'Q' || type == 'P' ? statement(type, body) : body;
                if (started) {
                    out.write(type);
                }
                out.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                        .putInt(sent.length + Integer.BYTES)
                        .array());
                out.writeBytes(sent);
                started = true;
            }
            byte[] rest = new byte[in.remaining()];
            in.get(rest);
            reset();
            writeBytes(rest);
            out.writeTo(server);
        }

        @Override
        public void close() throws IOException {
            server.close();
        }

        private static byte[] startup(byte[] body) {
            if (ByteBuffer.wrap(body).getInt() != PROTOCOL_3) {
                return body;
            }
            StringBuilder kept = new StringBuilder(new String(body, 0, Integer.BYTES, UTF_8));
            String[] words = new String(body, Integer.BYTES, body.length - Integer.BYTES, UTF_8).split("\0", -1);
            for (int i = 0; !words[i].isEmpty(); i += 2) {
                if (!OWN_SETTINGS.contains(words[i])) {
                    kept.append(words[i]).append('\0').append(words[i + 1]).append('\0');
                }
            }
            return kept.append('\0').toString().getBytes(UTF_8);
        }

        /** A Parse message has the statement's name before its text. */
        private byte[] statement(int type, byte[] body) {
            int start = type == 'P' ? endOfText(body, 0) + 1 : 0;
            int end = endOfText(body, start);
            ByteArrayOutputStream sent = new ByteArrayOutputStream();
            sent.write(body, 0, start);
            sent.writeBytes(
                    forPostgres(new String(body, start, end - start, UTF_8)).getBytes(UTF_8));
            sent.write(body, end, body.length - end);
            return sent.toByteArray();
        }

        private static int endOfText(byte[] body, int start) {
            int end = start;
            while (body[end] != 0) {
                end++;
            }
            return end;
        }
    }
}
