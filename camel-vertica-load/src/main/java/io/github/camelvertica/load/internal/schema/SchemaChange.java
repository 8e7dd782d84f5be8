package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.SqlCall;
import java.sql.SQLException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the schema, the table and the columns that a load needs. Another load may be doing the same. */
public final class SchemaChange {
    private static final Logger LOG = LoggerFactory.getLogger(SchemaChange.class);

    private final Load load;
    private final LoadConnection connection;

    public SchemaChange(Load load, LoadConnection connection) {
        this.load = load;
        this.connection = connection;
    }

    /** Gives the table as it is afterwards. */
    public Target fit(Target found, List<NewColumn> columns) throws SQLException {
        Target target = found;
        if (!target.exists() && !columns.isEmpty()) {
            String ddl = connection
                    .tables()
                    .createTable(
                            target.sql(), columns.stream().map(this::definition).toList(), primaryKey(columns));
            createSchema();
            define(ddl, () -> describe().exists());
            LOG.info("Step '{}' creates the table {}.", load.label(), load.table());
            target = describe();
        }
        for (NewColumn column : load.onNewField() == OnNewField.add ? columns : List.<NewColumn>of()) {
            if (target.positionOf(column.name()) == Target.NO_COLUMN) {
                define(
                        "ALTER TABLE " + target.sql() + " ADD COLUMN " + definition(column),
                        () -> describe().positionOf(column.name()) != Target.NO_COLUMN);
                LOG.info("Step '{}' adds the column {} to {}.", load.label(), nameOf(column), load.table());
                target = describe();
            }
        }
        return target;
    }

    /** Only if it is missing: asking to create one that exists may take a privilege that the account lacks. */
    private void createSchema() throws SQLException {
        List<Name> parts = load.table().parts();
        if (!SchemaInference.canName(load.table().table().text(), connection.tables())) {
            throw connection.refusal(
                    "The table's name is too long for " + connection.dialect().name() + ".", "Shorten it.");
        } else if (parts.size() > 1) {
            Name schema = parts.get(parts.size() - 2);
            if (parts.size() > 2 || !exists(schema)) {
                String name = new TableName(parts.subList(0, parts.size() - 1)).sql(connection.lexicon());
                define("CREATE SCHEMA IF NOT EXISTS " + name, () -> exists(schema));
            }
        }
    }

    private boolean exists(Name schema) throws SQLException {
        return connection.query(connection.sql().text(connection.dialect().schemasQuery())).stream()
                .map(row -> String.valueOf(row[0]))
                .anyMatch(name -> schema.finds(name, connection.lexicon()));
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

    private List<String> primaryKey(List<NewColumn> columns) {
        if (load.incrementalKey() != null) {
            named(load.incrementalKey(), columns);
        }
        return load.primaryKey().stream()
                .map(key -> nameOf(named(key, columns)))
                .distinct()
                .toList();
    }

    private static NewColumn named(Name key, List<NewColumn> columns) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(key.text()))
                .findFirst()
                .orElseThrow(() -> new DocumentException(
                        "The table does not exist, and no document has the key " + key + ".",
                        "Check primaryKey and incrementalKey."));
    }

    private String definition(NewColumn column) {
        return nameOf(column) + " " + column.typeFor(connection.tables());
    }

    /** As the database would take the name unquoted, so that SQL can use it without quotes. */
    private String nameOf(NewColumn column) {
        return new Name(column.name(), false).sql(connection.lexicon());
    }

    private Target describe() throws SQLException {
        return Target.describe(load, connection);
    }
}
