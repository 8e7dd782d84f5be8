package io.github.camelvertica.internal.dialect.databricks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.dialect.MultiRowInsert;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** There are no transactions, so every change to the target is one statement. */
final class DatabricksWriter extends TableWriter {
    /** As literals: a statement takes about a second, so a load of 256 bound values at a time would never end. */
    private static final int VALUES_PER_INSERT = 50_000;

    private static final DatabricksTypes TYPES = new DatabricksTypes();

    DatabricksWriter(TargetTable table) {
        super(table);
    }

    @Override
    public long copy(String into, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        int rowsPerStatement = Math.max(1, VALUES_PER_INSERT / columns.size());
        return new MultiRowInsert(
                        ChangeSql.insertInto(into, columns), rowsPerStatement, session.dialect(), session::update)
                .write(columns, rows, TYPES::writeLiteral);
    }

    @Override
    public long insertValues(List<TableColumn> columns, Loader.Rows rows, DialectSession session) throws SQLException {
        return append(columns, rows, session);
    }

    @Override
    public boolean prefersValues(List<@Nullable Object[]> rows, Dialect dialect) {
        return (long) rows.size() * table.columns().size() <= VALUES_PER_INSERT
                && MultiRowInsert.areSmall(rows)
                && !differInIdentities(rows);
    }

    /** For an identity column, DEFAULT among the values is NULL. */
    private boolean differInIdentities(List<@Nullable Object[]> rows) {
        return IntStream.range(0, table.columns().size())
                .filter(i -> table.columns().get(i).definition().identity())
                .anyMatch(i -> rows.stream()
                                .map(row -> row[i] instanceof Loader.Absent)
                                .distinct()
                                .count()
                        > 1);
    }

    @Override
    public Optional<KeyTable> inlineTable(Dialect dialect) {
        return keyTableIfPlain(dialect);
    }

    @Override
    protected boolean tellsPlainTextApart() {
        return true;
    }

    @Override
    public String stage(List<TableColumn> columns, DialectSession session) throws SQLException {
        return DeltaStaging.create(table.name(), columns, session);
    }

    @Override
    public void insert(Changes changes, DialectSession session) throws SQLException {
        ChangeSql statements = statementsFor(changes, session);
        if (statements.insertions().size() == 1) {
            statements.insert();
        } else {
            session.update(statements.mergeOn("FALSE").text(statements.whenNotMatched()));
        }
    }

    @Override
    public void merge(Changes changes, DialectSession session) throws SQLException {
        ChangeSql statements = statementsFor(changes, session);
        statements.checkIdentitiesStay();
        BoundSql merge = statements.mergeOn(table.sameKey("t"));
        if (changes.deletes() != null) {
            if (changes.settled() && changes.writes() != null) {
                merge.text(" WHEN MATCHED AND " + statements.deleting("t") + " AND " + changes.writes() + " THEN "
                        + asNewRow(statements));
            }
            merge.text(" WHEN MATCHED AND " + statements.deleting("t") + " THEN DELETE");
        }
        session.update(merge.text(statements.whenMatched() + statements.whenNotMatched()));
    }

    /** A row that is deleted and inserted again keeps only its identity, which no UPDATE may set. */
    private String asNewRow(ChangeSql statements) {
        return table.columns().stream()
                .filter(column -> !column.definition().identity())
                .map(column -> column.sql() + " = " + statements.valueOrDefault(column))
                .collect(joining(", ", "UPDATE SET ", ""));
    }

    /** Not {@code REPLACE WHERE}, which takes no list of columns. */
    @Override
    public void replace(Changes changes, @Nullable BoundSql window, DialectSession session) throws SQLException {
        ChangeSql statements = statementsFor(changes, session);
        List<ChangeSql.Insertion> insertions = statements.insertions();
        if (window == null && insertions.size() == 1) {
            ChangeSql.Insertion all = insertions.get(0);
            session.update(statements.select(
                    "INSERT OVERWRITE " + table.sql() + " " + ChangeSql.namesOf(all.columns()) + " ", all));
            return;
        }
        BoundSql merge = statements.mergeOn("FALSE").text(statements.whenNotMatched() + " WHEN NOT MATCHED BY SOURCE");
        session.update((window == null ? merge : merge.text(" AND ").append(window)).text(" THEN DELETE"));
    }
}
