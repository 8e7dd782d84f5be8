package io.github.camelvertica.internal.dialect.vertica;

import static io.github.camelvertica.internal.support.Reflection.field;
import static io.github.camelvertica.internal.support.Reflection.get;

import com.vertica.jdbc.VerticaConnection;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.SqlAction;
import java.io.IOException;
import java.net.Socket;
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

    /**
     * The driver's own abort waits for the running call, and after a network timeout that call reads on several times more. So
     * this closes the socket.
     */
    @Override
    public SqlAction abortOf(Connection connection) throws SQLException {
        Object own = connection.unwrap(VerticaConnection.class);
        return () -> {
            try {
                Object protocol = get(get(own, "getDSIConnection"), "getProtocolStream");
                Object stream = field(protocol, "m_vStream").get(protocol);
                Socket socket = (Socket) field(stream, "m_socket").get(stream);
                // Otherwise a TLS socket would wait for the blocked write, to say goodbye.
                socket.setSoLinger(true, 0);
                socket.close();
            } catch (ReflectiveOperationException | IOException | RuntimeException anotherVersion) {
                connection.abort(Runnable::run);
            }
        };
    }
}
