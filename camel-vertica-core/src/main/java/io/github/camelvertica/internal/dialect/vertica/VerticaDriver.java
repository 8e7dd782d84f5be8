package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.SqlAction;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Vertica's driver, which does not wait for a cancel to arrive. A late one would hit the connection's next statement. */
final class VerticaDriver implements DriverAdapter {
    @Override
    public void sendCancel(SqlAction cancel, Runnable discardConnection) throws SQLException {
        discardConnection.run();
        cancel.run();
    }

    @Override
    public void skipRest(Statement statement, @Nullable Runnable discardConnection) throws SQLException {
        if (discardConnection != null) {
            sendCancel(statement::cancel, discardConnection);
        }
    }

    /** The driver refuses to release a savepoint that it has rolled back to. It ends with the transaction. */
    @Override
    public void undo(java.sql.Savepoint savepoint, Connection connection) throws SQLException {
        connection.rollback(savepoint);
    }
}
