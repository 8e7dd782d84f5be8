package io.github.camelvertica.internal.dialect.redshift;

import io.github.camelvertica.internal.dialect.TableTurns;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Loads Redshift by multi-row INSERTs, since its COPY cannot read from a client, and merges with an UPDATE and an INSERT,
 * since its MERGE takes no conditions.
 */
final class RedshiftLoader implements Loader {
    private static final String ISOLATION =
            "SELECT database_isolation_level FROM svv_redshift_databases WHERE database_name = current_database()";

    @Override
    public TableWriter writerFor(TargetTable table, DialectSession session) throws SQLException {
        return new Writer(
                table, table.key().isEmpty() && table.version() == null ? Map.of() : collationsOf(table, session));
    }

    /** By their names, those of the columns whose collation is not the database's. */
    private static Map<String, String> collationsOf(TargetTable table, DialectSession session) throws SQLException {
        // The last column has the database's own collation.
        // The SQL comment keeps the driver from answering from its cache.
        String query = "SELECT *, CAST('' AS VARCHAR(1)) FROM " + table.sql() + " /* " + UUID.randomUUID() + " */";
        Map<String, String> collations = new HashMap<>();
        try (PreparedStatement statement = session.connection().prepareStatement(query)) {
            ResultSetMetaData described = statement.getMetaData();
            int last = described.getColumnCount();
            for (int i = 1; i < last; i++) {
                if (described.isCaseSensitive(i) != described.isCaseSensitive(last)) {
                    collations.put(
                            described.getColumnLabel(i),
                            described.isCaseSensitive(i) ? "case_sensitive" : "case_insensitive");
                }
            }
        }

        return collations;
    }

    /** Two transactions that create or alter one table would fail each other. */
    @Override
    public <T> T inTurn(Database database, TableName table, Supplier<T> load) {
        return TableTurns.inTurn(database, table, load);
    }

    /** The snapshot of the caller's transaction is older than the lock. Only serializable isolation then fails one of two loads. */
    @Override
    public void begin(DialectSession session) throws SQLException {
        if (session.isJoined()
                && session.query(ISOLATION).stream()
                        .noneMatch(row -> "Serializable"
                                .equalsIgnoreCase(String.valueOf(row[0]).strip()))) {
            throw session.refusal(
                    "Under snapshot isolation a load in the route's transaction does not see the rows of a load that"
                            + " has just committed, so both could store one key.",
                    "Move it out of transacted(), or ALTER DATABASE ... ISOLATION LEVEL SERIALIZABLE.");
        }
    }

    /**
     * It keeps readers out too. Without it, two loads under snapshot isolation could both insert one new key. A
     * transaction sees the rows as of its first statement, so the lock begins a new one.
     */
    @Override
    public void lock(String table, DialectSession session) throws SQLException {
        session.commitStaging();
        session.update("LOCK " + table);
    }

    private static final class Writer extends TableWriter {
        private final Map<String, String> collations;

        Writer(TargetTable table, Map<String, String> collations) {
            super(table);
            this.collations = collations;
        }

        /** A value in a statement has the database's collation. */
        @Override
        public Optional<KeyTable> inlineTable(Dialect dialect) {
            boolean collated = table.columns().stream()
                    .anyMatch(column -> column.type().kind() == Kind.TEXT && collations.containsKey(column.name()));
            return collated ? Optional.empty() : keyTableIfPlain(dialect);
        }

        /** Redshift joins no columns whose collations differ, and staging must take the same keys for equal. */
        @Override
        public String stage(List<TableColumn> columns, DialectSession session) throws SQLException {
            return super.stage(
                    columns.stream()
                            .map(column -> collated(column, collations.get(column.name())))
                            .toList(),
                    session);
        }

        private static TableColumn collated(TableColumn column, @Nullable String collation) {
            if (collation == null || column.type().kind() != Kind.TEXT) {
                return column;
            }
            String declaration = column.definition().declaration() + " COLLATE " + collation;
            return new TableColumn(
                    column.sql(), column.type(), new ColumnDefinition(column.name(), declaration, null, false, false));
        }

        @Override
        protected boolean tellsPlainTextApart() {
            return true;
        }

        /** Redshift enforces nothing but NOT NULL. */
        @Override
        public boolean judgesRows() {
            return false;
        }
    }
}
