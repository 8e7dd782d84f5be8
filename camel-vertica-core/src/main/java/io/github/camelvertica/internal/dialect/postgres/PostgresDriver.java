package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.RowCursor;
import io.github.camelvertica.spi.SqlCall;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.TransactionState;

/** PostgreSQL's driver. */
final class PostgresDriver implements DriverAdapter {
    private static final Pattern SELECT = Pattern.compile("\\s*+SELECT\\b", Pattern.CASE_INSENSITIVE);

    /** The server then keeps the plan. */
    @Override
    public PreparedStatement prepareWithoutParameters(String sql, Connection connection) throws SQLException {
        return connection.prepareStatement(sql);
    }

    /** Left to itself the driver names the statement even where names are turned off, for a pooler that lacks them. */
    @Override
    public @Nullable ResultSetMetaData describe(PreparedStatement statement) throws SQLException {
        if (statement.isWrapperFor(BaseStatement.class)) {
            BaseStatement own = statement.unwrap(BaseStatement.class);
            if (own.getPrepareThreshold() == 0) {
                own.executeWithFlags(QueryExecutor.QUERY_ONESHOT
                        | QueryExecutor.QUERY_DESCRIBE_ONLY
                        | QueryExecutor.QUERY_SUPPRESS_BEGIN);
                ResultSet columns = own.getResultSet();
                return columns == null ? null : columns.getMetaData();
            }
        }
        return statement.getMetaData();
    }

    @Override
    public RowListener fetchInPieces(Statement statement) throws SQLException {
        statement.setFetchSize(FetchSize.FIRST);
        // This asks for binary results, which otherwise come only from a statement's sixth run. A threshold of zero
        // is how users turn named statements off, for a pooler that lacks them.
        if (statement.isWrapperFor(PGStatement.class)
                && statement.unwrap(PGStatement.class).getPrepareThreshold() > 0) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(-1);
        }
        return new FetchSize();
    }

    @Override
    public @Nullable RowCursor export(String query, SqlCall<Columns> columns, Connection connection)
            throws SQLException {
        // The driver rewrites its own escapes in a statement, and not in a COPY.
        boolean plain = SELECT.matcher(query).lookingAt() && query.indexOf('?') < 0 && query.indexOf('{') < 0;
        if (!plain || !connection.isWrapperFor(BaseConnection.class) || connection.getAutoCommit()) {
            return null;
        }
        // The bytes are decoded as the description says, so its locks must be held until the COPY. The driver would
        // describe outside the transaction, and an ALTER TABLE could come between the two.
        BaseConnection own = connection.unwrap(BaseConnection.class);
        if (own.getTransactionState() == TransactionState.IDLE) {
            own.execSQLUpdate("BEGIN");
        }
        return CopyOutCursor.open(query, columns.call(), own);
    }

    /** The statement's own cancel does nothing unless it is executing, and then holds it up until the server answers. */
    @Override
    public void cancel(Statement statement) throws SQLException {
        statement.getConnection().unwrap(PGConnection.class).cancelQuery();
    }
}
