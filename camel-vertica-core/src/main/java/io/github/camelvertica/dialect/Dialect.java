package io.github.camelvertica.dialect;

import io.github.camelvertica.sql.Lexicon;
import io.github.camelvertica.sql.SqlText;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** How to speak to one kind of database. Implementations are stateless. */
public interface Dialect {
    /** The product's name, for messages. */
    String name();

    Lexicon lexicon();

    Traits traits();

    TypeMapping types();

    KeyTable keyTable();

    Loader loader();

    ErrorKind classify(SQLException error);

    /** The statement with the step's label in it, where the database has query labels. */
    default String labelled(String sql, String label) {
        return sql;
    }

    /** Stops a statement wherever it is, also while it is described or fetches more rows. */
    default void interrupt(Statement statement) throws SQLException {
        statement.cancel();
    }

    /** Readies a statement whose result is likely to be large. */
    default void expectManyRows(Statement statement) throws SQLException {}

    /**
     * The statement in a form that the server reads as it is written, where it would first substitute into the text.
     *
     * @throws IllegalArgumentException if there is no such form
     */
    default String verbatim(String sql) {
        return sql;
    }

    /** The first column of the row with which the database may answer a write, in place of an update count. */
    default Optional<String> countColumn() {
        return Optional.empty();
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
