package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.step.Suggestions;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The table that is loaded, as it is now. */
public final class Target {

    private final String sql;
    private final List<ColumnDefinition> definitions;
    private final List<TableColumn> columns = new ArrayList<>();
    private final ColumnNames names = new ColumnNames();

    private Target(String sql, List<ColumnDefinition> definitions) {
        this.sql = sql;
        this.definitions = definitions;
    }

    /** A missing table has no columns, and is an error unless the load may create it. */
    public static Target describe(Load load, LoadConnection connection) throws SQLException {
        List<ColumnDefinition> definitions = connection.tables().describe(load.table(), connection);
        Target target = new Target(load.table().sql(connection.lexicon()), definitions);
        if (definitions.isEmpty() && load.createTable()) {
            return target;
        }
        Columns described = connection.session().columnsOf("SELECT * FROM " + target.sql);
        if (definitions.isEmpty()) {
            throw connection.refusal(load.table() + " is not a table.", "Load the table behind it.");
        }
        for (ColumnDefinition definition : definitions) {
            int at = described.indexOf(definition.name());
            if (at < 0) {
                throw connection.refusal(load.table() + " changed while it was described.", "Send it again.");
            }
            target.add(new TableColumn(
                    connection.lexicon().quote(definition.name()),
                    described.types().get(at),
                    definition));
        }
        return target;
    }

    private void add(TableColumn column) {
        int position = column.definition().generated() ? ColumnNames.GENERATED : columns.size();
        if (position >= 0) {
            columns.add(column);
        }
        names.add(column.name(), position);
    }

    public boolean exists() {
        return !definitions.isEmpty();
    }

    public String sql() {
        return sql;
    }

    /** Of every column. */
    public List<ColumnDefinition> definitions() {
        return definitions;
    }

    /** Without those that the database generates. */
    public List<TableColumn> columns() {
        return columns;
    }

    public TableColumn column(int position) {
        return columns.get(position);
    }

    public ColumnNames names() {
        return names;
    }

    /** As {@link ColumnNames#find}. */
    public int positionOf(String name) {
        return names.find(name);
    }

    /** Why a name has no position, as the end of a sentence about it. */
    public String whyNoColumn(String name) {
        return switch (positionOf(name)) {
            case ColumnNames.GENERATED -> "names a column that only the database may set.";
            case ColumnNames.AMBIGUOUS ->
                "could mean several columns that differ only in case, spaces, hyphens or underscores.";
            default ->
                "has no column."
                        + Suggestions.among(
                                        columns.stream().map(TableColumn::name).toList(), name)
                                .map(sentence -> " " + sentence)
                                .orElse("");
        };
    }
}
