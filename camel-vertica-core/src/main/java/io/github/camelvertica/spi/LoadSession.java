package io.github.camelvertica.spi;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connection of a load, as a {@link Loader} uses it. Whatever runs through it can time out. */
public interface LoadSession {
    /** Work through a driver's own interface, which gives a count of rows. */
    @FunctionalInterface
    interface BulkWrite {
        long run(Loader.Rows rows) throws SQLException;
    }

    Dialect dialect();

    /** For a driver's own interface, which is used inside {@link #write}. */
    Connection connection();

    /** The statement with the step's label in it. */
    String labelled(String sql);

    List<@Nullable Object[]> query(BoundSql sql) throws SQLException;

    long update(BoundSql sql) throws SQLException;

    /** Runs the write as one statement. Once the action has cancelled it on the server, the rows that it was handed throw. */
    long write(Loader.Rows rows, SqlAction cancel, BulkWrite write) throws SQLException;

    /** The exception for a load that must not go on. */
    RuntimeException refusal(String reason, String resolution);

    default BoundSql sql() {
        return new BoundSql(dialect());
    }

    default long update(String sql) throws SQLException {
        return update(sql().text(sql));
    }
}
