package io.github.camelvertica.spi;

import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.sql.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one kind of database takes the rows of a load. */
public interface Loader {
    /** Stands in a row for a field that its document does not have. */
    enum Absent {
        FIELD
    }

    /** Rows that can be read once. */
    @FunctionalInterface
    interface Rows {
        void sendTo(RowSink sink) throws SQLException;

        static Rows of(List<@Nullable Object[]> rows) {
            return sink -> {
                for (@Nullable Object[] row : rows) {
                    sink.accept(row);
                }
            };
        }
    }

    /** Takes converted values, one for each column. The array may be used again for the next row. */
    @FunctionalInterface
    interface RowSink {
        void accept(@Nullable Object[] row) throws SQLException;
    }

    /** Reads what else it must know of the table. The writer is kept for as long as the table's description. */
    TableWriter writerFor(TargetTable table, DialectSession session) throws SQLException;

    /**
     * Runs a load, from taking its connection to its commit. A database whose {@link #lock} cannot keep
     * loads apart has them take turns here.
     */
    default <T> T inTurn(Database database, TableName table, Supplier<T> load) {
        return load.get();
    }

    /** Readies a transaction that will take the table's lock. Unless it is the caller's, nothing has run in it yet. */
    default void begin(DialectSession session) throws SQLException {}

    /**
     * Keeps other writers out of a table until the commit, and lets readers in if it can. Nothing but staging has been
     * written before it, unless the transaction is the caller's.
     *
     * @param table quoted
     */
    default void lock(String table, DialectSession session) throws SQLException {}

    /** The same, where the next statement is the DELETE of {@link TableWriter#replace}. */
    default void lockToReplace(String table, DialectSession session) throws SQLException {
        lock(table, session);
    }
}
