package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A table of one load's own. It is temporary where the database has such tables, so that the server drops it if the
 * connection or the JVM dies. Otherwise its name says when it was made, and a later load drops it once it is old.
 */
final class StagingTable implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StagingTable.class);
    private static final String PREFIX = "camel_vertica_stage_";
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{10})_\\p{XDigit}{32}");

    /** Far longer than any load runs. */
    private static final Duration ABANDONED_AFTER = Duration.ofDays(2);

    private final String sql;
    private final LoadConnection connection;
    private final boolean undoable;

    private StagingTable(String sql, LoadConnection connection, boolean undoable) {
        this.sql = sql;
        this.connection = connection;
        this.undoable = undoable;
    }

    static StagingTable create(TableName target, List<TableColumn> columns, LoadConnection connection)
            throws SQLException {
        String name = PREFIX + Instant.now().getEpochSecond() + "_"
                + UUID.randomUUID().toString().replace("-", "");
        String sql = connection.lexicon().quote(name);
        if (connection.loader().quirks().contains(Loader.Quirk.NO_TEMPORARY_TABLES)) {
            dropAbandoned(target, connection);
            sql = beside(target, name, connection);
        }
        String ddl = connection
                .loader()
                .createStaging(
                        sql,
                        columns.stream()
                                .map(column ->
                                        column.sql() + " " + column.definition().declaration())
                                .toList());
        connection.define(ddl);
        return new StagingTable(sql, connection, connection.canUndo(ddl) && !connection.commitsStaging());
    }

    private static String beside(TableName target, String name, LoadConnection connection) {
        List<Name> parts = new ArrayList<>(target.parts());
        parts.set(parts.size() - 1, new Name(name, true));
        return new TableName(parts).sql(connection.lexicon());
    }

    /** The list covers all schemas, but only a name that is also found beside the target is dropped. */
    private static void dropAbandoned(TableName target, LoadConnection connection) throws SQLException {
        long limit = Instant.now().minus(ABANDONED_AFTER).getEpochSecond();
        for (@Nullable
        Object[] table :
                connection.query(connection.sql().text(connection.dialect().tablesQuery()))) {
            Matcher name = NAME.matcher(String.valueOf(table[1]));
            if (name.matches() && Long.parseLong(name.group(1)) < limit) {
                dropQuietly(beside(target, name.group(), connection), connection);
            }
        }
    }

    String sql() {
        return sql;
    }

    /** Commits the load. */
    void commit() throws SQLException {
        if (undoable) {
            connection.update("DROP TABLE " + sql);
        }
        connection.session().transaction().commit();
    }

    /** Never throws, because the load may have committed. */
    @Override
    public void close() {
        if (!undoable) {
            dropQuietly(sql, connection);
        }
    }

    /** Past the session, which runs nothing more once its route has stopped. */
    private static void dropQuietly(String table, LoadConnection connection) {
        try {
            // First, because DDL would commit what a failed load has done so far.
            connection.session().transaction().rollback();
            try (Statement statement = connection.connection().createStatement()) {
                statement.execute("DROP TABLE IF EXISTS " + table);
            }
            if (connection.commitsStaging()) {
                connection.session().transaction().commitScratchWork();
            }
        } catch (SQLException e) {
            LOG.warn(
                    "Step '{}' could not drop {}. {}",
                    connection.label(),
                    table,
                    connection.session().failure(e).getReason());
        }
    }
}
