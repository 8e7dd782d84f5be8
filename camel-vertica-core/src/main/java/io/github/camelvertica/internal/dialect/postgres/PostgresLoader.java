package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads PostgreSQL through COPY. */
final class PostgresLoader implements Loader {

    private static final String CASCADES = "SELECT conrelid::regclass::text FROM pg_constraint"
            + " WHERE confdeltype IN ('c', 'n', 'd') AND conrelid <> confrelid AND confrelid =";

    @Override
    public long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return PostgresCopy.write(table, columns, rows, session);
    }

    /** Nothing else ever analyzes a temporary table. */
    @Override
    public Optional<String> analyze(String staging, List<String> keys) {
        return Optional.of("ANALYZE " + staging + " (" + String.join(", ", keys) + ")");
    }

    @Override
    public Optional<String> firstOfEachKey(String staging, List<String> keys, String order) {
        String key = String.join(", ", keys);
        return Optional.of("SELECT DISTINCT ON (" + key + ") * FROM " + staging + " ORDER BY " + key + ", " + order);
    }

    /** At a stricter level, a load that waited for the lock would not see the rows of the one before it. */
    @Override
    public Optional<String> begin() {
        return Optional.of("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    }

    @Override
    public Optional<String> lock(String table) {
        return Optional.of("LOCK TABLE " + table + " IN SHARE ROW EXCLUSIVE MODE");
    }

    @Override
    public void replace(
            String table, @Nullable BoundSql condition, List<String> columns, String query, LoadSession session)
            throws SQLException {
        List<@Nullable Object[]> dependents = session.query(PostgresTables.about(table, CASCADES, session));
        if (!dependents.isEmpty()) {
            throw session.refusal(
                    "Deleting the old rows would also delete or change rows of "
                            + dependents.get(0)[0] + ", through its foreign key.",
                    "Use strategy=merge.");
        }
        Loader.super.replace(table, condition, columns, query, session);
    }
}
