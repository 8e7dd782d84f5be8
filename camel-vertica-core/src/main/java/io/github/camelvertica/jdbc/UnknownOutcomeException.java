package io.github.camelvertica.jdbc;

import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;

/** The connection was lost while a write committed, so it may or may not be stored. It is never retried. */
public final class UnknownOutcomeException extends StatementException {
    private static final long serialVersionUID = 1L;

    public UnknownOutcomeException(SQLException cause) {
        super(
                ErrorKind.CONNECTION_LOST,
                "The connection was lost while a write committed, so it may or may not be stored.",
                "Check the table before you send it again, unless repeating the write is harmless.",
                cause);
    }

    @Override
    public boolean isTransient() {
        return false;
    }
}
