package io.github.camelvertica.internal.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds ON CONFLICT and identity columns, and the checks that no trigger, rule or policy has passed over a row. */
final class PostgresChangeSql extends ChangeSql {
    private final Relation relation;

    PostgresChangeSql(TargetTable table, Relation relation, Changes changes, DialectSession session) {
        super(table, changes, session);
        this.relation = relation;
    }

    /** Lets an INSERT set identity columns, as COPY does. The table behind a view may have some too. */
    static String overriding(List<TableColumn> columns, Relation relation) {
        return columns.stream().noneMatch(column -> column.definition().identity()) && !relation.isView()
                ? ""
                : " OVERRIDING SYSTEM VALUE";
    }

    @Override
    protected String columnList(Insertion insertion) {
        return super.columnList(insertion) + overriding(insertion.columns(), relation);
    }

    /** Every type has a name to cast to. */
    @Override
    protected String typedDefault(TableColumn column) {
        return castDefault(column, session.dialect());
    }

    /** The text before and after the rows of an INSERT ... ON CONFLICT, for rows that all write these columns. */
    record OnConflict(List<TableColumn> supplied, String head, String tail) {}

    /**
     * ON CONFLICT always uses the index, where a MERGE's plan may outlive a small table. But it first makes a new row of
     * every document, which must neither fail nor leave a trace.
     */
    boolean suitsOnConflict() {
        return !relation.editsNewRows()
                && identities().isEmpty()
                && table.columns().stream()
                        .filter(column -> !changes.supplied().contains(column))
                        .map(TableColumn::definition)
                        .allMatch(absent -> absent.defaultValue() == null
                                ? !absent.required()
                                : !absent.defaultValue().contains("nextval("));
    }

    OnConflict onConflict() {
        Insertion all = new Insertion(Changes.ALL, changes.supplied());
        String action = updated().isEmpty()
                ? "NOTHING"
                : updated().stream()
                                .map(column -> column.sql() + " = excluded." + column.sql())
                                .collect(joining(", ", "UPDATE SET ", ""))
                        + clause("WHERE", table.notOlder("excluded", "t").orElse(Changes.ALL));
        return new OnConflict(
                changes.supplied(),
                "INSERT INTO " + table.sql() + " AS t " + columnList(all) + " SELECT "
                        + String.join(", ", TableColumn.sqlOf(all.columns())) + " FROM ",
                " ON CONFLICT (" + table.keySql() + ") DO " + action);
    }

    void checkInserted(long count) throws SQLException {
        long rows = relation.mayDiscard() ? countOf(withRows(""), session) : count;
        if (count < rows) {
            throw session.shortfall(count, rows);
        }
    }

    /** A trigger may well skip an update that changes nothing, so a low count alone is no fault. */
    void checkWritten(long count) throws SQLException {
        String writes = changes.writes();
        if (!relation.mayDiscard() || writes == null) {
            return;
        }
        String missing = "t." + table.key().get(0).sql() + " IS NULL";
        String unwritten = missing
                + updated().stream().map(column -> " OR " + differs(column)).collect(joining());
        @Nullable
        Object[] counts = session.query(withRows("SELECT COUNT(*), COUNT(*) FILTER (WHERE " + unwritten + ") FROM ")
                        .text(" LEFT JOIN " + table.sql() + " t ON " + table.sameKey("t")
                                + clause("WHERE", writes, notOlder("t"))))
                .get(0);
        long due = (Long) Objects.requireNonNull(counts[0]);
        if (count < due && !Long.valueOf(0).equals(counts[1])) {
            throw session.shortfall(count, due);
        }
    }

    void checkDeleted() throws SQLException {
        if (changes.deletes() != null) {
            checkNoneLeft(joinedRows("").text(" WHERE " + deleting("t")), relation, session);
        }
    }

    /** @param rows what follows FROM in a query for the rows that a delete should have removed */
    static void checkNoneLeft(BoundSql rows, Relation relation, DialectSession session) throws SQLException {
        long left = relation.mayDiscard() ? countOf(rows, session) : 0;
        if (left > 0) {
            throw session.refusal(
                    "The database kept " + left + " of the rows that were deleted, so the load is undone.",
                    "Look for a trigger, rule or policy that keeps rows.");
        }
    }

    /** Some types have no equality, but all have a text. */
    private String differs(TableColumn column) {
        String cast = column.type().kind().isPlain() ? "" : "::text";
        return "t." + column.sql() + cast + " IS DISTINCT FROM (" + valueOr(column, "t." + column.sql()) + ")" + cast;
    }

    private static long countOf(BoundSql rows, DialectSession session) throws SQLException {
        return (Long) Objects.requireNonNull(
                session.query(session.sql().text("SELECT COUNT(*) FROM ").append(rows))
                        .get(0)[0]);
    }
}
