package io.github.camelvertica.spi;

import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.SqlType;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * How one kind of database describes and creates tables, and what their columns hold. The defaults are standard SQL.
 * Wherever a table or column is a {@code String}, it is already quoted.
 */
public interface Tables {

    /** The longest name of a table or column, in UTF-8. */
    int maxNameBytes();

    /** What the catalog says of the table's columns, in order; empty if there is no such table. */
    List<ColumnDefinition> describe(TableName table, DialectSession session) throws SQLException;

    /**
     * The type of a new column that holds every value of the given type: text, if nothing else does.
     *
     * @param type a select's, perhaps from another database; its name is empty if it was taken from values
     * @param bytes the room to give it if it is stored as text or bytes
     */
    String columnType(SqlType type, int bytes);

    /** Whether a select's type is too vague for {@link #columnType}, so that its values must be measured. */
    default boolean needsMeasuring(SqlType type) {
        return switch (type.kind()) {
            case DECIMAL, TEXT, BINARY -> type.precision() == 0;
            case INTERVAL, JSON, ARRAY, OTHER, ANY -> true;
            default -> false;
        };
    }

    /** The limits of a column that {@link SqlType#holds} does not know, such as how length is counted. */
    default ValueCheck checkFor(TableColumn column) {
        return ValueCheck.NONE;
    }

    /** @param columns each with its type */
    default String createTable(String table, List<String> columns, List<String> primaryKey) {
        return "CREATE TABLE IF NOT EXISTS " + table + " (" + String.join(", ", columns)
                + (primaryKey.isEmpty() ? "" : ", PRIMARY KEY (" + String.join(", ", primaryKey) + ")") + ")";
    }

    /** The most digits of a decimal column. */
    default int maxDigits() {
        return 38;
    }

    /** The statement that gives a column a type with more digits or a greater length; empty if the database has none. */
    default Optional<String> widen(String table, TableColumn column, String type) {
        return Optional.empty();
    }
}
