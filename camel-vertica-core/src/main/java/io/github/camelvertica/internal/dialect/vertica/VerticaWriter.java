package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes through the driver's COPY stream, and MERGE where that takes the table. */
final class VerticaWriter extends TableWriter {
    private static final int MAX_MERGE_COLUMNS = 831;
    private static final Pattern UNSORTABLE = Pattern.compile("(?i)long |(array|set)\\[");
    private static final Pattern COLLECTION = Pattern.compile("(?i)(array|set)\\[");

    private final KeyRules rules;

    VerticaWriter(TargetTable table, KeyRules rules) {
        super(table);
        this.rules = rules;
    }

    @Override
    public long copy(String into, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        return VerticaCopy.write(into, columns, rows, session);
    }

    /** A COPY is the way in for any number of rows. */
    @Override
    public boolean prefersValues(List<@Nullable Object[]> rows, Dialect dialect) {
        return false;
    }

    @Override
    public String stage(List<TableColumn> columns, DialectSession session) throws SQLException {
        String definition = declarationsOf(columns) + " ON COMMIT DELETE ROWS" + storageOf(columns);
        String staging = session.dialect().lexicon().quote(stagingNameFor(definition));
        KeptStaging.provide(staging, definition, session);
        if (session.mayHaveStaged()) {
            // Without a WHERE, with which the manual says that a DELETE from such a table commits.
            session.update("DELETE FROM " + staging);
        }
        return staging;
    }

    /** Sorted and segmented as a table with this primary key is by default, so that each node joins its own rows. */
    private String storageOf(List<TableColumn> columns) {
        boolean sortable = !table.key().isEmpty()
                && columns.containsAll(table.key())
                && table.key().stream()
                        .noneMatch(column -> UNSORTABLE
                                .matcher(column.definition().declaration())
                                .lookingAt());
        return sortable ? " ORDER BY " + table.keySql() + " SEGMENTED BY HASH(" + table.keySql() + ") ALL NODES" : "";
    }

    @Override
    protected boolean comparesTextExactly(SqlType type) {
        return rules.binaryText() && KeyRules.isVarchar(type);
    }

    @Override
    public boolean judgesRows() {
        return rules.otherKeysEnforced() || rules.checksEnforced();
    }

    @Override
    public boolean refusesByOrder() {
        return rules.otherKeysEnforced();
    }

    /** MERGE has no clause that deletes. */
    @Override
    public void merge(Changes changes, DialectSession session) throws SQLException {
        VerticaMerge statements = new VerticaMerge(table, changes, session);
        statements.delete();
        if (takesMerge()) {
            statements.run(rules.declared());
        } else {
            statementsFor(changes, session).updateAndInsert();
        }
    }

    /**
     * One such column is enough, whether or not the statement names it. A default that only the server can work out is
     * left to an INSERT, since MERGE refuses a sequence's and is not documented to apply any other.
     */
    private boolean takesMerge() {
        return table.definitions().size() <= MAX_MERGE_COLUMNS
                && table.definitions().stream()
                        .noneMatch(column -> column.generated()
                                || COLLECTION.matcher(column.declaration()).lookingAt()
                                || ChangeSql.UNSPOKEN_DEFAULT.equals(column.defaultValue()));
    }
}
