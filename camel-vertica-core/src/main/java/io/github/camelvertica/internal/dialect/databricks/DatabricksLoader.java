package io.github.camelvertica.internal.dialect.databricks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.dialect.MultiRowInsert;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads Delta tables. There are no transactions, so every change to the target is one statement. */
final class DatabricksLoader implements Loader {

    /** As literals: a statement takes about a second, so a load of 256 bound values at a time would never end. */
    private static final int VALUES_PER_INSERT = 50_000;

    private static final DatabricksTypes TYPES = new DatabricksTypes();

    @Override
    public Set<Quirk> quirks() {
        return Set.of(Quirk.NO_TEMPORARY_TABLES, Quirk.LOCKED_IN_PROCESS);
    }

    @Override
    public long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return new MultiRowInsert(table, columns, session, VALUES_PER_INSERT, TYPES::writeLiteral).write(rows);
    }

    @Override
    public String createStaging(String table, List<String> columns) {
        return new DatabricksTables().createTable(table, columns, List.of());
    }

    /** Not {@code REPLACE WHERE}, which takes no list of columns and refuses a row outside its window. */
    @Override
    public void replace(
            String table, @Nullable BoundSql condition, List<String> columns, String query, LoadSession session)
            throws SQLException {
        String names = "(" + String.join(", ", columns) + ")";
        if (condition == null) {
            session.update("INSERT OVERWRITE " + table + " " + names + " " + query);
            return;
        }
        session.update(session.sql()
                .text("MERGE INTO " + table + " t USING (SELECT * FROM (" + query + ") AS staged " + names
                        + ") s ON FALSE")
                .text(" WHEN NOT MATCHED THEN INSERT " + names + " VALUES ")
                .text(columns.stream().map(name -> "s." + name).collect(joining(", ", "(", ")")))
                .text(" WHEN NOT MATCHED BY SOURCE AND ")
                .append(condition)
                .text(" THEN DELETE"));
    }
}
