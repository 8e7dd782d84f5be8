package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the records of a COPY through PostgreSQL's own, a chunk at a time. A record with the wrong number of fields or
 * a value that does not fit its type is rejected; one that breaks a constraint fails the statement.
 */
final class CopyTarget {
    private static final int CHUNK_BYTES = 256 * 1024;

    private static final Pattern SKIPPED = Pattern.compile("^skipping row .*? at line (\\d+)");
    private static final Pattern HEX = Pattern.compile("(?:0[xX])?(\\p{XDigit}*)");

    private final Postgres postgres;
    private final Cancellation cancellation;
    private final CopyOptions options;
    private final List<Column> columns;
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private final List<Long> chunkRecords = new ArrayList<>();
    private final SortedSet<Long> rejected = new TreeSet<>();
    private long records;
    private long loaded;
    private @Nullable SqlError duplicateKey;

    CopyTarget(Postgres postgres, Cancellation cancellation, CopyOptions options, List<Column> columns) {
        this.postgres = postgres;
        this.cancellation = cancellation;
        this.options = options;
        this.columns = columns;
    }

    List<Column> columns() {
        return columns;
    }

    /** Ends the COPY, and returns the number of rows loaded. Only now does Vertica check the table's keys. */
    long close() throws IOException {
        if (duplicateKey != null) {
            throw duplicateKey;
        }
        postgres.run("SELECT stand_in.require_for_keys(" + Names.literal(Expressions.render(options.table)) + ")"
                + (loaded > 0 ? "; " + Containers.count(options.table, "COPY") : ""));
        return loaded;
    }

    boolean isTemporary() throws IOException {
        return !postgres.rows("SELECT 1 FROM pg_class WHERE relpersistence = 't' AND oid = "
                        + Names.literal(Expressions.render(options.table)) + "::regclass")
                .isEmpty();
    }

    void add(List<byte @Nullable []> fields) throws IOException {
        records++;
        byte[] line = fields.size() == columns.size() + options.fillers.size() ? line(withoutFillers(fields)) : null;
        if (line == null) {
            rejected.add(records);
        } else {
            chunk.writeBytes(line);
            chunkRecords.add(records);
        }
        if (chunk.size() >= CHUNK_BYTES) {
            load();
        }
    }

    private List<byte @Nullable []> withoutFillers(List<byte @Nullable []> fields) {
        return IntStream.range(0, fields.size())
                .filter(place -> !options.fillers.contains(place))
                .mapToObj(fields::get)
                .toList();
    }

    /** Loads what is pending. Returns the records rejected since the last call, numbered from the start of the COPY. */
    List<Long> finishBatch() throws IOException {
        load();
        List<Long> numbers = List.copyOf(rejected);
        rejected.clear();
        return numbers;
    }

    private void load() throws IOException {
        String sql = Locks.take(options.table, false) + "; COPY " + Expressions.render(options.table)
                + columns.stream()
                        .map(column -> Names.quote(column.label()))
                        .collect(Collectors.joining(", ", " (", ")"))
                + " FROM STDIN (ON_ERROR ignore, LOG_VERBOSITY verbose)";
        loaded += chunkRecords.size();
        for (String notice : send(sql)) {
            Matcher skipped = SKIPPED.matcher(notice);
            if (skipped.find()) {
                rejected.add(chunkRecords.get(Integer.parseInt(skipped.group(1)) - 1));
                loaded--;
            }
        }
        chunk.reset();
        chunkRecords.clear();
        if (options.abortOnError && !rejected.isEmpty()) {
            throw new SqlError("22V04", 2035, "COPY: Input record " + rejected.first() + " has been rejected");
        }
    }

    /** After a duplicate key PostgreSQL takes nothing more, so the rest is only read. */
    private List<String> send(String sql) throws IOException {
        try {
            return duplicateKey != null
                    ? List.of()
                    : cancellation.during(() -> postgres.copy(sql, chunk.toByteArray()));
        } catch (SqlError e) {
            if (!e.state.equals("23505")) {
                throw e;
            }
            duplicateKey = e;
            return List.of();
        }
    }

    /** The record in PostgreSQL's text format, or null if it is rejected. */
    private byte @Nullable [] line(List<byte @Nullable []> fields) {
        StringJoiner line = new StringJoiner("\t", "", "\n");
        for (int i = 0; i < fields.size(); i++) {
            byte[] field = fields.get(i);
            if (field == null) {
                line.add("\\N");
                continue;
            }
            byte[] decoded = options.hexColumns.contains(i) ? fromHex(field) : field;
            byte[] value = decoded == null ? null : fit(columns.get(i), decoded);
            if (value == null) {
                return null;
            }
            line.add(new String(Values.toPostgres(columns.get(i), value), ISO_8859_1)
                    .replace("\\", "\\\\")
                    .replace("\t", "\\t")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r"));
        }
        return line.toString().getBytes(ISO_8859_1);
    }

    private static byte @Nullable [] fromHex(byte[] field) {
        Matcher hex = HEX.matcher(new String(field, ISO_8859_1));
        return hex.matches() ? HexFormat.of().parseHex("0".repeat(hex.group(1).length() % 2) + hex.group(1)) : null;
    }

    /** Without ENFORCELENGTH a value that is too long is cut, silently, at the start of a character. */
    private byte @Nullable [] fit(Column column, byte[] value) {
        VerticaType type = column.type();
        if (column.array() || !(type.isText() || type.isBytes())) {
            return value;
        }
        int length = value.length;
        while (type == VerticaType.CHAR && length > 0 && value[length - 1] == ' ') {
            length--;
        }
        if (length > column.length()) {
            if (options.enforceLength) {
                return null;
            }
            length = column.length();
            while (type.isText() && length > 0 && (value[length] & 0xC0) == 0x80) {
                length--;
            }
        }
        return Arrays.copyOf(value, type == VerticaType.BINARY ? column.length() : length);
    }
}
