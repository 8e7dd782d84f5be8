package io.github.camelvertica.spi;

import io.github.camelvertica.internal.value.Columns;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The rows of one result, as documents' values. */
public interface RowCursor {
    Columns columns();

    /** Moves to the next row. False after the last. */
    boolean advance() throws SQLException;

    /** The current row, in an array of its own. */
    @Nullable
    Object[] values() throws SQLException;

    /** Frees the connection of the rows that have not been read, where closing the statement does not. */
    default void abandon() throws SQLException {}
}
