package io.github.camelvertica.internal.dialect.vertica;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A MERGE that gets Vertica's optimised plan where the rows allow it. That plan needs a key constraint on the target, no
 * filter, and the same value for every column in both clauses.
 */
final class VerticaMerge extends ChangeSql {
    VerticaMerge(TargetTable table, Changes changes, DialectSession session) {
        super(table, changes, session);
    }

    /**
     * A correlated subquery may only test for equality, so versions are compared in an uncorrelated one. That also gives
     * the version, since a key that is not enforced may have a newer row too.
     */
    @Override
    public long delete() throws SQLException {
        TableColumn version = table.version();
        String deletes = changes.deletes();
        if (deletes == null || version == null || changes.settled()) {
            return super.delete();
        }
        List<TableColumn> columns = Stream.concat(table.key().stream(), Stream.of(version))
                .distinct()
                .toList();
        String stored = columns.stream().map(column -> "t." + column.sql()).collect(joining(", "));
        String notOlder = table.rowAlias() + "." + version.sql() + " >= t." + version.sql();
        long count = session.update(joinedRows("DELETE FROM " + table.sql() + " WHERE " + namesOf(columns)
                        + " IN (SELECT " + stored + " FROM ")
                .text(clause("WHERE", deletes, notOlder) + ")"));
        return version.definition().required() ? count : count + delete(version.sql() + " IS NULL", unused -> deletes);
    }

    void run(boolean keyIsDeclared) throws SQLException {
        String writes = changes.writes();
        boolean wholeRows = changes.partial().isEmpty()
                && changes.supplied().size() == table.definitions().size();
        if (writes == null
                || !keyIsDeclared
                || !wholeRows
                || table.version() != null
                || updated().isEmpty()) {
            merge();
            return;
        }
        String row = table.rowAlias();
        BoundSql merge = writes.equals(Changes.ALL)
                ? withRows("MERGE INTO " + table.sql() + " t USING ")
                : withRows("MERGE INTO " + table.sql() + " t USING (SELECT * FROM ")
                        .text(" WHERE " + writes + ") " + row);
        List<String> columns = TableColumn.sqlOf(changes.supplied());
        session.update(merge.text(" ON " + table.sameKey("t") + " WHEN MATCHED THEN UPDATE SET "
                + columns.stream()
                        .map(column -> column + " = " + row + "." + column)
                        .collect(joining(", "))
                + " WHEN NOT MATCHED THEN INSERT " + namesOf(changes.supplied()) + " VALUES "
                + columns.stream().map(column -> row + "." + column).collect(joining(", ", "(", ")"))));
    }

    /** It also names the columns with a default that no row has, which Vertica's MERGE is not documented to fill. */
    @Override
    public List<Insertion> insertions() throws SQLException {
        List<TableColumn> columns = table.columns().stream()
                .filter(column -> changes.supplied().contains(column)
                        || column.definition().defaultValue() != null)
                .toList();
        return super.insertions().stream()
                .map(insertion -> new Insertion(insertion.condition(), columns))
                .toList();
    }
}
