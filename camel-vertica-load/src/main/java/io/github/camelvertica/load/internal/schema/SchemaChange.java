package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.SqlCall;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the schema, the table and the columns that a load needs, and widens columns. Another load may be doing the same. */
public final class SchemaChange {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaChange.class);

    private final Load load;
    private final LoadConnection connection;

    public SchemaChange(Load load, LoadConnection connection) {
        this.load = load;
        this.connection = connection;
    }

    /** Gives the table as it is afterwards. */
    public Target fit(Target found, SchemaNeeds needs) throws SQLException {
        ColumnNames names = new ColumnNames();
        List<NewColumn> columns = needs.columns();
        IntStream.range(0, columns.size()).forEach(i -> names.add(columns.get(i).name(), i));
        Map<Integer, String> types = new HashMap<>();
        load.schema()
                .types()
                .forEach((name, type) -> types.put(
                        names.find(name), type.clause(connection.lexicon()).toString()));
        List<String> definitions = IntStream.range(0, columns.size())
                .mapToObj(i -> nameOf(columns.get(i)) + " "
                        + types.computeIfAbsent(i, unused -> columns.get(i).typeFor(connection.tables())))
                .toList();

        Target target = found;
        if (!target.exists()) {
            if (load.incrementalKey() != null) {
                positionOf(load.incrementalKey(), names);
            }
            create(
                    target.sql(),
                    definitions,
                    load.primaryKey().stream()
                            .map(key -> nameOf(columns.get(positionOf(key, names))))
                            .distinct()
                            .toList());
            target = describe();
        }
        for (int i = 0; i < columns.size() && load.onNewField() == OnNewField.add; i++) {
            String name = columns.get(i).name();
            if (target.names().own(name) == ColumnNames.NO_COLUMN) {
                define(
                        "ALTER TABLE " + target.sql() + " ADD COLUMN " + definitions.get(i),
                        () -> describe().names().own(name) != ColumnNames.NO_COLUMN);
                LOG.info("Step '{}' adds the column {} to {}.", load.label(), nameOf(columns.get(i)), load.table());
                target = describe();
            }
        }
        return needs.widenings().isEmpty() ? target : widen(needs.widenings());
    }

    /** Under the table's lock, and from its types as they are then, so as not to narrow what another load has just widened. */
    private Target widen(List<Widening> widenings) throws SQLException {
        connection.loader().lock(load.table().sql(connection.lexicon()), connection);
        Target target = describe();
        for (Widening widening : widenings) {
            int position = target.names().own(widening.column().name());
            Optional<String> ddl = position < 0
                    ? Optional.empty()
                    : widening.statement(target.sql(), target.column(position), connection.tables());
            if (ddl.isPresent()) {
                connection.define(ddl.get());
                LOG.info("Step '{}' widens a column: {}", load.label(), ddl.get());
            }
        }
        return describe();
    }

    private void create(String table, List<String> columns, List<String> primaryKey) throws SQLException {
        refuseIfOnlyItsCaseDiffers();
        createSchema();
        SqlSource options = load.schema().tableOptions();
        define(
                connection.tables().createTable(table, columns, primaryKey)
                        + (options == null ? "" : " " + options.clause(connection.lexicon())),
                () -> describe().exists());
        LOG.info("Step '{}' creates the table {}.", load.label(), load.table());
    }

    /** Where a name without quotes is folded, {@code Invoice} does not find {@code "Invoice"}, though that is surely meant. */
    private void refuseIfOnlyItsCaseDiffers() throws SQLException {
        List<Name> parts = load.table().parts();
        int last = parts.size() - 1;
        if (connection.lexicon().folding() == null) {
            return;
        }
        for (@Nullable Object[] row : connection.query(connection.dialect().tablesQuery())) {
            if (mayMean(parts.get(last), row[1]) && (last == 0 || mayMean(parts.get(last - 1), row[0]))) {
                List<Name> exact = new ArrayList<>(parts);
                exact.set(last, new Name(String.valueOf(row[1]), true));
                if (last > 0) {
                    exact.set(last - 1, new Name(String.valueOf(row[0]), true));
                }
                TableName other = new TableName(exact);
                // If it is the same table, another load has just made it.
                if (!other.sql(connection.lexicon()).equals(load.table().sql(connection.lexicon()))
                        && !connection.tables().describe(other, connection).isEmpty()) {
                    throw differsInCase(load.table(), other);
                }
            }
        }
    }

    private static boolean mayMean(Name given, @Nullable Object stored) {
        return given.quoted() ? given.text().equals(stored) : given.text().equalsIgnoreCase(String.valueOf(stored));
    }

    private RuntimeException differsInCase(Object given, Object stored) {
        return connection.refusal(
                given + " does not exist, but " + stored + " does, and a name without quotes does not find it.",
                "Write " + stored + ". To create another beside it, write the new name in double quotes.");
    }

    /** Only if it is missing: asking to create one that exists may take a privilege that the account lacks. */
    private void createSchema() throws SQLException {
        List<Name> parts = load.table().parts();
        if (parts.size() == 1) {
            return;
        }
        Name schema = parts.get(parts.size() - 2);
        List<String> alike = schemas().stream()
                .filter(stored -> mayMean(schema, stored) || schema.finds(stored, connection.lexicon()))
                .toList();
        if (!alike.isEmpty() && alike.stream().noneMatch(stored -> schema.finds(stored, connection.lexicon()))) {
            throw differsInCase(schema, new Name(alike.get(0), true));
        } else if (!alike.isEmpty() && parts.size() == 2) {
            return;
        }
        String name = new TableName(parts.subList(0, parts.size() - 1)).sql(connection.lexicon());
        define("CREATE SCHEMA IF NOT EXISTS " + name, () -> exists(schema));
    }

    private boolean exists(Name schema) throws SQLException {
        return schemas().stream().anyMatch(name -> schema.finds(name, connection.lexicon()));
    }

    private List<String> schemas() throws SQLException {
        return connection.query(connection.dialect().schemasQuery()).stream()
                .map(row -> String.valueOf(row[0]))
                .toList();
    }

    /** A statement that fails because another load was quicker has still had its effect. */
    private void define(String ddl, SqlCall<Boolean> isDone) throws SQLException {
        try {
            connection.define(ddl);
        } catch (SQLException e) {
            try {
                if (isDone.call()) {
                    return;
                }
            } catch (SQLException unknown) {
                e.addSuppressed(unknown);
            }
            throw e;
        }
    }

    private static int positionOf(Name key, ColumnNames names) {
        int position = names.find(key);
        if (position < 0) {
            throw new DocumentException(
                    "The table does not exist, and no document has the key " + key + ".",
                    "Check primaryKey and incrementalKey.");
        }
        return position;
    }

    /** As the database would take the name unquoted, so that SQL can use it without quotes. */
    private String nameOf(NewColumn column) {
        return new Name(column.name(), false).sql(connection.lexicon());
    }

    private Target describe() throws SQLException {
        return Target.describe(load, connection);
    }
}
