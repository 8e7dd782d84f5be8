package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.dialect.CopyText;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Sends rows through {@code COPY ... FROM STDIN}, as text. */
final class PostgresCopy {
    private static final int CHUNK_BYTES = 32 * 1024;
    private static final CopyText.Format FORMAT =
            new CopyText.Format('\t', '\\', CopyText.Format.escaping("\t\n\r\\", "tnr\\"), "\\N", false);

    private PostgresCopy() {}

    static long write(String table, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        PGConnection connection = session.connection().unwrap(PGConnection.class);
        String sql = "COPY " + table + " " + ChangeSql.namesOf(columns) + " FROM STDIN";
        return session.write(rows, connection::cancelQuery, watched -> {
            CopyIn copy = connection.getCopyAPI().copyIn(sql);
            try {
                new CopyText(
                                FORMAT,
                                (column, value) -> PostgresTypes.text(value),
                                CHUNK_BYTES,
                                (bytes, length) -> copy.writeToCopy(bytes, 0, length))
                        .write(watched);
                return copy.endCopy();
            } catch (SQLException | RuntimeException | Error e) {
                abandon(copy, e);
                throw e;
            }
        });
    }

    /** Until its COPY has ended, every other use of the connection waits. */
    private static void abandon(CopyIn copy, Throwable why) {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException e) {
            why.addSuppressed(e);
        }
    }
}
