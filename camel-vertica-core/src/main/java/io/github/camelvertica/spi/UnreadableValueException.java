package io.github.camelvertica.spi;

import java.sql.ResultSet;
import java.sql.SQLException;

/** The driver would give a value other than the one that is stored. */
public final class UnreadableValueException extends SQLException {
    private static final long serialVersionUID = 1L;

    /** @param problem completes the sentence "Column X ..." */
    public UnreadableValueException(ResultSet row, int column, String problem) throws SQLException {
        super("Column '" + row.getMetaData().getColumnLabel(column) + "' " + problem + ".");
    }
}
