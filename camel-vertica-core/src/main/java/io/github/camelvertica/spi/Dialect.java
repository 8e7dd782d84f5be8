package io.github.camelvertica.spi;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.support.Causes;
import io.github.camelvertica.internal.value.SqlType;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How to speak to one kind of database. Implementations are stateless. */
public interface Dialect {
    /** The product's name, for messages. */
    String name();

    Lexicon lexicon();

    Traits traits();

    TypeMapping types();

    KeyTable keyTable();

    Tables tables();

    Loader loader();

    /** Empty if the database does not show in which order rows were committed. */
    default Optional<CommitOrder> commitOrder() {
        return Optional.empty();
    }

    /** Empty if a user cannot see the transactions of others. */
    default Optional<OpenTransactions> openTransactions() {
        return Optional.empty();
    }

    default CheckpointLock checkpointLock() {
        return CheckpointLock.BY_ROW;
    }

    /** Those keys and checks of a table that are sure to refuse a new row that breaks them. */
    default List<Constraint> constraints(TableName table, DialectSession session) throws SQLException {
        return List.of();
    }

    default Sessions sessions() {
        return Sessions.STANDARD;
    }

    /** How many statements may safely write to one table in a transaction; empty if there is no limit. */
    default OptionalInt writesPerTransaction() {
        return OptionalInt.empty();
    }

    ErrorKind classify(SQLException error);

    /** What the database said, without what the driver adds about the statement, so that equal errors have equal words. */
    default String wordsOf(SQLException error) {
        return Causes.firstLineOf(error);
    }

    /** The constraint that a refused row would break, if the error says. It never holds a value of the row. */
    default Optional<String> brokenConstraint(SQLException error) {
        return Optional.empty();
    }

    /** What to do about an error, where the database needs more than the usual advice for its kind. */
    default Optional<String> resolutionOf(SQLException error) {
        return Optional.empty();
    }

    default DriverAdapter driver() {
        return DriverAdapter.STANDARD;
    }

    /** How old types and descriptions of tables may be when they are used. */
    default Duration metadataLifetime() {
        return Duration.ofSeconds(1);
    }

    /**
     * The end of a query that skips and limits its rows, with a space in front.
     *
     * @param limit null for none
     */
    default String paging(@Nullable Long limit, long offset) {
        return (limit == null ? "" : " LIMIT " + limit) + (offset == 0 ? "" : " OFFSET " + offset);
    }

    /** Gives the types of a select list's items. */
    @FunctionalInterface
    interface Describer {
        List<SqlType> typesOf(String selectList) throws SQLException;
    }

    /**
     * The sort keys by which a window orders rows exactly as a query orders them by these. Empty if there are none, so
     * that only a query may be trusted with the order.
     */
    default Optional<SqlText> windowOrder(SqlText order, Describer describer) throws SQLException {
        return Optional.of(order);
    }

    /** Ends an {@code IN (} so that it is false for every value, or a {@code NOT IN (} so that it is true. */
    default void endEmptyList(SqlType type, boolean negated, BoundSql sql) {
        sql.text("SELECT ").nullOf(type).text(" WHERE 1 = 0)");
    }

    /** The statement with the step's label in it, where the database has query labels. */
    default String labelled(String sql, String label) {
        return sql;
    }

    /**
     * The statement in a form that the server reads as it is written, where it would first substitute into the text.
     *
     * @throws IllegalArgumentException if there is no such form
     */
    default String verbatim(String sql) {
        return sql;
    }

    /** A script without the lines that the database's own tools write for their client alone, and that mean nothing here. */
    default SqlText sqlOfScript(SqlText script) {
        return script;
    }

    /** Whether running the statement commits the open transaction. */
    default boolean commits(SqlText statement) {
        return false;
    }

    /** A query for the names of the schemas. */
    default String schemasQuery() {
        return "SELECT schema_name FROM information_schema.schemata WHERE catalog_name = current_database()";
    }

    /** A query for the schema and name of each table and view. */
    default String tablesQuery() {
        return "SELECT table_schema, table_name FROM information_schema.tables WHERE table_catalog = current_database()";
    }
}
