package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.step.Suggestions;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The table that is loaded, as it is now. */
public final class Target {
    public static final int NO_COLUMN = -1;
    static final int GENERATED = -2;
    public static final int AMBIGUOUS = -3;

    private final String sql;
    private final List<ColumnDefinition> definitions;
    private final List<TableColumn> columns = new ArrayList<>();
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byLowerCase = new HashMap<>();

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
        int position = column.definition().generated() ? GENERATED : columns.size();
        if (position >= 0) {
            columns.add(column);
        }
        byName.put(column.name(), position);
        byLowerCase.merge(lowerCase(column.name()), position, (one, other) -> AMBIGUOUS);
    }

    static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    public boolean exists() {
        return !byName.isEmpty();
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

    /** The column of exactly this name, else the only one that differs in case or padding, else a negative constant. */
    public int positionOf(String name) {
        Integer exact = byName.get(name);
        if (exact != null) {
            return exact;
        }
        Integer otherCase = byLowerCase.get(lowerCase(name));
        return otherCase != null ? otherCase : byLowerCase.getOrDefault(lowerCase(FieldNames.bare(name)), NO_COLUMN);
    }

    /** Why a name has no position, as the end of a sentence about it. */
    public String whyNoColumn(String name) {
        return switch (positionOf(name)) {
            case GENERATED -> "names a column that only the database may set.";
            case AMBIGUOUS -> "could mean several columns that differ only in case.";
            default ->
                "has no column."
                        + Suggestions.among(
                                        columns.stream().map(TableColumn::name).toList(), name)
                                .map(sentence -> " " + sentence)
                                .orElse("");
        };
    }
}
