package io.github.camelvertica.testkit.vertica;

import io.github.camelvertica.testkit.vertica.Postgres.Field;
import io.github.camelvertica.testkit.vertica.Postgres.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the parameters and the result columns of a statement, without running it. */
final class Describer {
    private final Postgres postgres;
    private final Transaction transaction;

    /** {@code copy} is the COPY that is offered for batches, or empty. */
    record Description(List<Column> parameters, Set<Integer> textParameters, List<Column> columns, String copy) {}

    private record Declared(String folded, String spelling, boolean nullable) {}

    Describer(Postgres postgres, Transaction transaction) {
        this.postgres = postgres;
        this.transaction = transaction;
    }

    Description describe(Command command, String sql) throws IOException {
        Set<Integer> textParameters = new HashSet<>();
        while (true) {
            try {
                return transaction.read(() -> describe(command, sql, textParameters));
            } catch (SqlError e) {
                if (!Postgres.untypedParameter(e).map(textParameters::add).orElse(false)) {
                    throw e;
                }
            }
        }
    }

    private Description describe(Command command, String sql, Set<Integer> textParameters) throws IOException {
        Shape shape = postgres.prepare(sql, textParameters);
        List<Column> columns =
                command.kind() == Command.Kind.DML ? List.of(Column.count("OUTPUT")) : columns(command, shape.fields());
        Optional<PlainInsert> insert = PlainInsert.of(command);
        if (insert.isPresent()) {
            List<Column> targets = columnsOf(insert.get().table(), insert.get().columns());
            int count = shape.parameterTypes().size();
            return new Description(
                    targets.subList(0, count),
                    textParameters,
                    columns,
                    insert.get().copy(targets.subList(0, count)));
        }
        List<Column> parameters = shape.parameterTypes().stream()
                .map(type -> Column.of("", type, -1, true))
                .toList();
        return new Description(parameters, textParameters, columns, "");
    }

    /** The named columns of a table, or all of them, labelled with the names that PostgreSQL knows. */
    List<Column> columnsOf(List<Token> table, List<Token> names) throws IOException {
        String list =
                names.isEmpty() ? "*" : names.stream().map(Names::toPostgres).collect(Collectors.joining(", "));
        return postgres.prepare("SELECT " + list + " FROM " + Expressions.render(table), Set.of()).fields().stream()
                .map(field -> Column.of(field.name(), field.type(), field.modifier(), true))
                .toList();
    }

    private List<Column> columns(Command query, List<Field> fields) throws IOException {
        Map<String, String> aliases = Names.aliases(query);
        Map<String, Declared> declarations = declarations(fields);
        List<Column> columns = new ArrayList<>();
        for (Field field : fields) {
            Declared declared =
                    declarations.getOrDefault(field.table() + "." + field.attribute(), new Declared("", "", true));
            String label = aliases.getOrDefault(
                    field.name(), declared.folded().equals(field.name()) ? declared.spelling() : field.name());
            columns.add(Column.of(label, field.type(), field.modifier(), declared.nullable() || query.has("JOIN")));
        }
        return columns;
    }

    private Map<String, Declared> declarations(List<Field> fields) throws IOException {
        String tables = fields.stream()
                .map(Field::table)
                .filter(table -> table != 0)
                .distinct()
                .map(String::valueOf)
                .collect(Collectors.joining(","));
        Map<String, Declared> declarations = new HashMap<>();
        if (!tables.isEmpty()) {
            for (List<String> row : postgres.rows(
                    "SELECT attrelid || '.' || attnum, attname, stand_in.spelled(attrelid, attname), attnotnull"
                            + " FROM pg_attribute WHERE attnum > 0 AND attrelid IN (" + tables + ")")) {
                declarations.put(
                        row.get(0),
                        new Declared(row.get(1), row.get(2), row.get(3).equals("f")));
            }
        }
        return declarations;
    }
}
