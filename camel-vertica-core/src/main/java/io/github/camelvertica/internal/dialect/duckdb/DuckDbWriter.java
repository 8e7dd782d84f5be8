package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.dialect.ValuesTable;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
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
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes through the appender and MERGE. */
final class DuckDbWriter extends TableWriter {
    private static final String FACTS =
            "SELECT contains(upper(sql), 'COLLATE') OR current_setting('default_collation') <> '',"
                    + " contains(upper(sql), 'GENERATED ALWAYS') OR check_constraint_count > 0, index_count > (SELECT COUNT(*) FROM duckdb_constraints() c"
                    + " WHERE c.table_oid = t.table_oid AND constraint_type = 'PRIMARY KEY'),"
                    + " (SELECT ANY_VALUE(constraint_column_names) FROM duckdb_constraints() c"
                    + " WHERE c.table_oid = t.table_oid AND constraint_type = 'PRIMARY KEY')"
                    + " FROM duckdb_tables() t WHERE lower(table_name) = lower(";

    private final boolean collated;
    private final boolean checked;

    /** Whether it has an index beside that of the load's key, as a unique constraint or a foreign key does. */
    private final boolean indexed;

    private DuckDbWriter(TargetTable table, boolean collated, boolean checked, boolean indexed) {
        super(table);
        this.collated = collated;
        this.checked = checked;
        this.indexed = indexed;
    }

    /** A table of the same name in another schema counts too, which can only make a load more careful. */
    static DuckDbWriter of(TargetTable table, DialectSession session) throws SQLException {
        if (table.key().isEmpty()) {
            return new DuckDbWriter(table, true, true, true);
        }
        List<@Nullable Object[]> tables = session.query(session.sql()
                .text(FACTS)
                .stringParameter(table.name().table().text())
                .text(")"));
        Set<String> key = table.key().stream().map(TableColumn::name).collect(Collectors.toSet());
        return new DuckDbWriter(
                table,
                tables.stream().anyMatch(row -> Boolean.TRUE.equals(row[0])),
                tables.stream().anyMatch(row -> Boolean.TRUE.equals(row[1])),
                tables.stream()
                        .anyMatch(row -> Boolean.TRUE.equals(row[2])
                                || (row[3] instanceof List<?> primary
                                        && !Set.copyOf(primary).equals(key))));
    }

    @Override
    public long copy(String into, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        return DuckDbAppend.write(into, columns, rows, session);
    }

    /** A column's declaration lacks its collation, which decides what keys are equal. A query's result has it. */
    @Override
    public String stage(List<TableColumn> columns, DialectSession session) throws SQLException {
        String staging = uniqueName(STAGING);
        session.define(columns.stream()
                .map(column -> table.key().contains(column) || column.equals(table.version())
                        ? column.sql()
                        : "CAST(NULL AS " + column.definition().declaration() + ") AS " + column.sql())
                .collect(Collectors.joining(
                        ", ",
                        "CREATE TEMPORARY TABLE " + staging + " AS SELECT ",
                        " FROM " + table.sql() + " LIMIT 0")));
        session.dropAfterwards(staging);
        return staging;
    }

    @Override
    public Optional<KeyTable> inlineTable(Dialect dialect) {
        return Optional.of(new ValuesTable());
    }

    @Override
    protected boolean comparesTextExactly(SqlType type) {
        return !collated && type.kind() == Kind.TEXT;
    }

    /** Only the database can tell whether text is a label of an enum, or a value of a type that we do not know. */
    @Override
    public boolean judgesRows() {
        return checked
                || indexed
                || table.columns().stream()
                        .anyMatch(column -> column.type().name().contains("ENUM")
                                || !(column.type().kind().isPlain()
                                        || column.type().name().equals("JSON")));
    }

    @Override
    public boolean refusesByOrder() {
        return indexed;
    }

    /** Loads take turns, and every other writer is in this process too, where a conflict fails one of the two. */
    @Override
    public boolean hasAtomicUpsert() {
        return true;
    }

    @Override
    public void merge(Changes changes, DialectSession session) throws SQLException {
        ChangeSql statements = statementsFor(changes, session);
        statements.delete();
        statements.merge();
    }
}
