package io.github.camelvertica.catalog;

import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.spi.Dialect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Lists what a {@code DataSource} holds. Names are given as in a URI: {@code table}, {@code schema.table}, and in double
 * quotes to be exact. Every method throws a {@code StatementException} if the database refuses.
 */
public final class Catalog {
    private static final long PREVIEW_ROWS = 50;

    /** A table or view. */
    public record Table(String schema, String name) {}

    /** @param type the database's name for it */
    public record Column(String name, String type) {}

    private final Database database;

    public Catalog(DataSource dataSource) {
        database = new Database(dataSource, RunOptions.defaults("catalog"));
    }

    /** Sorted by name. */
    public List<String> schemas() {
        return rows(Dialect::schemasQuery).stream()
                .map(row -> String.valueOf(row.valueAt(0)))
                .sorted()
                .toList();
    }

    /** The tables and views of all schemas, sorted by schema and name. */
    public List<Table> tables() {
        return rows(Dialect::tablesQuery).stream()
                .map(row -> new Table(String.valueOf(row.valueAt(0)), String.valueOf(row.valueAt(1))))
                .sorted(Comparator.comparing(Table::schema).thenComparing(Table::name))
                .toList();
    }

    public List<Table> tables(String schema) {
        Lexicon lexicon = database.dialect().lexicon();
        Name wanted = Name.parse(schema);
        return tables().stream()
                .filter(table -> wanted.finds(table.schema(), lexicon))
                .toList();
    }

    /** In the table's order. */
    public List<Column> columns(String table) {
        TableName name = TableName.parse(table);
        Columns columns = database.run(
                Intent.SINGLE, session -> session.columnsOf(selectAll(name, session.dialect()) + " WHERE 1 = 0"));
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Column(
                        columns.names().get(i), columns.types().get(i).name()))
                .toList();
    }

    /** Up to {@value #PREVIEW_ROWS} rows, as a select would give them. */
    public List<Map<String, @Nullable Object>> preview(String table) {
        TableName name = TableName.parse(table);
        return new ArrayList<>(rows(dialect -> selectAll(name, dialect) + dialect.paging(PREVIEW_ROWS, 0)));
    }

    private static String selectAll(TableName table, Dialect dialect) {
        return "SELECT * FROM " + table.sql(dialect.lexicon());
    }

    private List<Row> rows(Function<Dialect, String> query) {
        return database.run(Intent.SINGLE, session -> {
            try (Execution execution = session.query(session.sql().text(query.apply(session.dialect())))) {
                return execution.allRows();
            }
        });
    }
}
