package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.testkit.PostgresServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the PostgreSQL behind the stand-in. It uses the wire protocol and not JDBC, which would hide type
 * modifiers and decode every value only for it to be encoded again.
 */
final class Postgres implements Closeable {
    static final int CANCEL_REQUEST = 80877102;

    private static final int PROTOCOL_VERSION = 3 << 16;
    private static final int TEXT_OID = 25;
    private static final Pattern UNTYPED_PARAMETER = Pattern.compile("determine data type of parameter \\$(\\d+)");

    /** A result column. The table is 0 for an expression. */
    record Field(String name, int table, int attribute, int type, int modifier) {}

    record Shape(List<Integer> parameterTypes, List<Field> fields) {}

    interface Listener {
        void accept(Message message) throws IOException;
    }

    private final Socket socket = open();
    private final Wire wire = new Wire(socket);
    private byte[] cancelKey = new byte[0];
    private boolean inTransaction;

    Postgres(String database) throws IOException {
        Fields startup = new Fields().int32(PROTOCOL_VERSION);
        Map.of(
                        "user",
                        "postgres",
                        "database",
                        database,
                        "client_encoding",
                        "UTF8",
                        "TimeZone",
                        "UTC",
                        "DateStyle",
                        "ISO",
                        "IntervalStyle",
                        "sql_standard",
                        "bytea_output",
                        "escape",
                        "jit",
                        "off")
                .forEach((name, value) -> startup.string(name).string(value));
        wire.sendUntyped(startup.int8(0));
        await('K', key -> cancelKey = key.rest());
    }

    private static Socket open() throws IOException {
        return new Socket(
                InetAddress.getLoopbackAddress(), PostgresServer.shared().port());
    }

    boolean inTransaction() {
        return inTransaction;
    }

    void run(String sql) throws IOException {
        rows(sql);
    }

    /** A small result as text, with the empty string for NULL. */
    List<List<String>> rows(String sql) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        wire.send('Q', new Fields().string(sql));
        await('D', row -> {
            List<String> texts = new ArrayList<>();
            for (byte[] value : row.values(row.int16())) {
                texts.add(value == null ? "" : new String(value, UTF_8));
            }
            rows.add(texts);
        });
        return rows;
    }

    /** Prepares the statement for {@link #execute}, without running it. The listed parameters are taken as text. */
    Shape prepare(String sql, Set<Integer> textParameters) throws IOException {
        int typed = textParameters.isEmpty() ? 0 : Collections.max(textParameters);
        Fields parse = new Fields().string("").string(sql).int16(typed);
        for (int i = 1; i <= typed; i++) {
            parse.int32(textParameters.contains(i) ? TEXT_OID : 0);
        }
        wire.send('P', parse);
        wire.send('D', new Fields().int8('S').string(""));
        wire.send('S');
        Shape shape = new Shape(new ArrayList<>(), new ArrayList<>());
        await(message -> {
            int count = message.type() == 't' || message.type() == 'T' ? message.int16() : 0;
            for (int i = 0; i < count; i++) {
                if (message.type() == 't') {
                    shape.parameterTypes().add(message.int32());
                } else {
                    shape.fields().add(field(message));
                }
            }
        });
        return shape;
    }

    /** The number of the parameter that the error asks a type for, as with {@code ? IS NULL}. */
    static Optional<Integer> untypedParameter(SqlError error) {
        return UNTYPED_PARAMETER
                .matcher(error.text())
                .results()
                .findFirst()
                .map(found -> Integer.valueOf(found.group(1)));
    }

    private static Field field(Message description) {
        String name = description.string();
        int table = description.int32();
        int attribute = description.int16();
        int type = description.int32();
        description.int16(); // Size.
        int modifier = description.int32();
        description.int16(); // Format.
        return new Field(name, table, attribute, type, modifier);
    }

    /** Runs the statement just prepared, passes on each row as it arrives, and returns the number of rows affected. */
    long execute(List<byte @Nullable []> arguments, List<Boolean> binaryColumns, Listener rows) throws IOException {
        Fields bind = new Fields().string("").string("").int16(0).int16(arguments.size());
        for (byte[] argument : arguments) {
            bind.value(argument);
        }
        bind.int16(binaryColumns.size());
        binaryColumns.forEach(binary -> bind.int16(binary ? 1 : 0));
        wire.send('B', bind);
        wire.send('E', new Fields().string("").int32(0));
        wire.send('S');
        StringBuilder tag = new StringBuilder();
        await(message -> {
            if (message.type() == 'D') {
                rows.accept(message);
            } else if (message.type() == 'C') {
                tag.append(message.string());
            }
        });
        String count = tag.substring(tag.lastIndexOf(" ") + 1);
        return count.matches("\\d+") ? Long.parseLong(count) : 0;
    }

    /** Runs a COPY FROM STDIN and returns its notices. */
    List<String> copy(String sql, byte[] data) throws IOException {
        List<String> notices = new ArrayList<>();
        wire.send('Q', new Fields().string(sql));
        // As one message, which PostgreSQL reads whole before it writes any notice, so that neither side blocks.
        wire.send('d', new Fields().bytes(data));
        wire.send('c');
        await('N', notice -> notices.add(details(notice).getOrDefault('M', "")));
        return notices;
    }

    private void await(char type, Listener listener) throws IOException {
        await(message -> {
            if (message.type() == type) {
                listener.accept(message);
            }
        });
    }

    /** Reads to the end of the reply, even after an error, so that the connection stays in step. */
    private void await(Listener listener) throws IOException {
        SqlError error = null;
        Message message = wire.read();
        for (; message.type() != 'Z'; message = wire.read()) {
            if (message.type() == 'E') {
                Map<Character, String> details = details(message);
                error = SqlError.fromPostgres(details.getOrDefault('C', ""), details.getOrDefault('M', ""));
            } else if (error == null) {
                try {
                    listener.accept(message);
                } catch (SqlError e) {
                    error = e;
                }
            }
        }
        inTransaction = message.int8() != 'I';
        if (error != null) {
            throw error;
        }
    }

    private static Map<Character, String> details(Message report) {
        Map<Character, String> details = new HashMap<>();
        for (int key = report.int8(); key != 0; key = report.int8()) {
            details.put((char) key, report.string());
        }
        return details;
    }

    /** Callable from any thread. PostgreSQL hangs up once it has passed the request on. */
    void cancel() throws IOException {
        try (Socket side = open()) {
            Wire request = new Wire(side);
            request.sendUntyped(new Fields().int32(CANCEL_REQUEST).bytes(cancelKey));
            request.flush();
            side.getInputStream().readAllBytes();
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
