package io.github.camelvertica.internal.dialect.vertica;

import static java.util.stream.Collectors.joining;

import com.vertica.jdbc.VerticaConnection;
import com.vertica.jdbc.VerticaCopyStream;
import io.github.camelvertica.internal.dialect.CopyText;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.SqlAction;
import io.github.camelvertica.spi.TableColumn;
import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One COPY, fed a chunk at a time. The driver is never handed a stream that can fail, since it would report that as a
 * lost connection.
 */
final class VerticaCopy {
    /** Each chunk waits for the server's answer. */
    private static final int CHUNK_BYTES = 2 << 20;

    private static final String NULL_MARKER = "\u0003";
    private static final String SPECIAL = "|\\\n\r" + NULL_MARKER;
    private static final String OPTIONS =
            "FROM STDIN DELIMITER '|' NULL E'\\003' ENFORCELENGTH ABORT ON ERROR NO COMMIT";

    private VerticaCopy() {}

    static long write(String table, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        // A lone empty string would be a blank line, which COPY skips, so a second field follows it.
        boolean lone = columns.size() == 1;
        String sql = session.labelled("COPY " + table + " ("
                + columns.stream()
                        .map(column -> column.sql() + (column.type().kind() == Kind.BINARY ? " FORMAT 'hex'" : ""))
                        .collect(joining(", "))
                + (lone ? ", camel_vertica_filler FILLER VARCHAR(1)" : "") + ") " + OPTIONS);
        CopyText.Format format =
                new CopyText.Format('|', '\\', CopyText.Format.escaping(SPECIAL, SPECIAL), NULL_MARKER, lone);
        List<Function<Object, String>> spellers =
                columns.stream().map(VerticaCopy::speller).toList();
        VerticaConnection connection = session.connection().unwrap(VerticaConnection.class);
        return session.write(rows, SqlAction.NONE, watched -> {
            VerticaCopyStream copy = new VerticaCopyStream(connection, sql);
            copy.start();
            try {
                new CopyText(
                                format,
                                (column, value) -> spellers.get(column).apply(value),
                                CHUNK_BYTES,
                                (bytes, length) -> {
                                    copy.addStream(new ByteArrayInputStream(bytes, 0, length));
                                    copy.execute();
                                })
                        .write(watched);
            } catch (SQLException | RuntimeException | Error e) {
                abandon(copy, e);
                throw e;
            }
            return copy.finish();
        });
    }

    private static Function<Object, String> speller(TableColumn column) {
        Optional<CollectionColumn> collection =
                CollectionColumn.of(column.definition().declaration());
        if (collection.isPresent()) {
            return collection.get()::text;
        }
        return value -> value instanceof byte[] bytes
                ? "0x" + HexFormat.of().formatHex(bytes)
                : VerticaText.of(column.type(), value);
    }

    /** The driver cannot abort a COPY. It is ended, and the rollback that follows undoes it. */
    private static void abandon(VerticaCopyStream copy, Throwable why) {
        try {
            copy.finish();
        } catch (SQLException | RuntimeException e) {
            why.addSuppressed(e);
        }
    }
}
