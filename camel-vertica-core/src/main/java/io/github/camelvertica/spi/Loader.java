package io.github.camelvertica.spi;

import io.github.camelvertica.internal.dialect.MultiRowInsert;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of database takes the rows of a load. The defaults are standard SQL. Wherever a table or column is a {@code
 * String}, it is already quoted.
 */
public interface Loader {
    /** A way in which a database falls short of the defaults. */
    enum Quirk {
        /** Staging is an ordinary table beside the target, so a crash leaves it there until a later load drops it. */
        NO_TEMPORARY_TABLES,
        /** A MERGE needs both its clauses, without conditions, a table as its source, and no alias for its target. */
        NARROW_MERGE,
        /** The database has no table lock that lets readers in, so the loads into one table take turns in this JVM. */
        LOCKED_IN_PROCESS,
        /** A transaction sees the rows as of its first statement, so staging is committed before the table is locked. */
        LOCK_COMES_FIRST
    }

    /** Rows that can be read once. */
    @FunctionalInterface
    interface Rows {
        void sendTo(RowSink sink) throws SQLException;
    }

    /** Takes converted values, one for each column. The array may be used again for the next row. */
    @FunctionalInterface
    interface RowSink {
        void accept(@Nullable Object[] row) throws SQLException;
    }

    default Set<Quirk> quirks() {
        return Set.of();
    }

    /**
     * Adds rows by the fastest path, and commits nothing. An exception from the rows leaves the connection usable.
     *
     * @return how many rows the database says that it took
     */
    default long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return new MultiRowInsert(table, columns, session).write(rows);
    }

    /** @param columns each with its type */
    default String createStaging(String table, List<String> columns) {
        return "CREATE TEMPORARY TABLE " + table + " (" + String.join(", ", columns) + ")";
    }

    /** A statement that tells the planner how many keys a staging table has, where it would otherwise guess badly. */
    default Optional<String> analyze(String staging, List<String> keys) {
        return Optional.empty();
    }

    /** A query for the first row in this order of each key, where there is a faster way than numbering the rows. */
    default Optional<String> firstOfEachKey(String staging, List<String> keys, String order) {
        return Optional.empty();
    }

    /** Whether MERGE takes a table of these columns. If not, an UPDATE and an INSERT do its work under the {@link #lock}. */
    default boolean canMerge(List<ColumnDefinition> columns) {
        return true;
    }

    /** The first statement of a transaction that will take the {@link #lock}, if it needs one. */
    default Optional<String> begin() {
        return Optional.empty();
    }

    /** Refuses a load that takes the {@link #lock} in the route's transaction, if it could miss the rows of the load before it. */
    default void checkLateLock(LoadSession session) throws SQLException {}

    /** A statement that keeps other writers out of the table until the commit, and lets readers in if any can. */
    default Optional<String> lock(String table) {
        return Optional.empty();
    }

    /**
     * Deletes rows and inserts a query's, so that a reader sees both changes or neither. A database without
     * transactions does it in one statement. DELETE keeps the table itself, and so its grants, views and storage design.
     *
     * @param condition on the table's unqualified columns; null for all rows
     */
    default void replace(
            String table, @Nullable BoundSql condition, List<String> columns, String query, LoadSession session)
            throws SQLException {
        BoundSql delete = session.sql().text("DELETE FROM " + table);
        session.update(condition == null ? delete : delete.text(" WHERE ").append(condition));
        session.update(insertInto(table, columns) + " " + query);
    }

    static String insertInto(String table, List<String> columns) {
        return "INSERT INTO " + table + " (" + String.join(", ", columns) + ")";
    }
}
