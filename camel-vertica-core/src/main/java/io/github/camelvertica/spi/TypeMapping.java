package io.github.camelvertica.spi;

import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A database's types, and how their values are read and sent exactly. */
public interface TypeMapping {
    /** Reads one column of the current row as a document's value. */
    @FunctionalInterface
    interface ColumnReader {
        @Nullable
        Object read(ResultSet row, int column) throws SQLException;
    }

    /** The type that the driver describes in these words, of a column or a parameter. */
    SqlType typeOf(String name, int precision, int scale);

    /** The type of a result's column. The connection is for a database whose catalog alone knows its users' types. */
    default SqlType columnType(ResultSetMetaData described, int column, Connection connection) throws SQLException {
        return typeOf(described.getColumnTypeName(column), described.getPrecision(column), described.getScale(column));
    }

    /** The same for a statement's parameter. */
    default SqlType parameterType(ParameterMetaData described, int index, Connection connection) throws SQLException {
        return typeOf(described.getParameterTypeName(index), described.getPrecision(index), described.getScale(index));
    }

    ColumnReader reader(SqlType type);

    /** For a type that only a cast to VARCHAR gets through the driver whole, the reader of that text. */
    default Optional<ColumnReader> textReader(SqlType type) {
        return Optional.empty();
    }

    /** The type of the cast that a {@link #textReader} reads. */
    default String textType() {
        return "VARCHAR";
    }

    /** Writes a marker and its parameter, or a literal, that the database reads as exactly this value and type. */
    void write(Value value, BoundSql sql);

    /**
     * What to write for a value that goes straight into a column. One that is finer than the column may be rounded
     * here, as the database would round it, if that makes it cheaper to send.
     */
    default Value toStore(SqlType column, Value value) {
        return value;
    }

    /** As {@link #write}, for a number or time of our own that bounds a large read. A literal may let that take a faster path. */
    default void writeBound(Value value, BoundSql sql) {
        sql.value(value);
    }

    /** As {@link #write}, for a place that says nothing of the type, such as a select list. */
    default void writeTyped(Value value, BoundSql sql) {
        sql.cast(() -> sql.value(value), value.type());
    }

    /**
     * Whether many values of the type may be inserted from a {@link KeyTable}: it binds them as one array, and each is
     * stored as it would be alone.
     */
    default boolean isInsertedFromArray(SqlType type) {
        return false;
    }

    /** The type's name in a cast that cuts and rounds none of the values that the type holds. */
    String castName(SqlType type);
}
