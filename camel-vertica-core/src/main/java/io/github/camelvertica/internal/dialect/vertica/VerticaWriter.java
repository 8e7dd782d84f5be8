package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.LoadSession;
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
    private static final Pattern COLLECTION = Pattern.compile("(?i)(array|set)\\[");
    private static final Pattern SEQUENCE = Pattern.compile("(?i)\\bnextval\\b");

    VerticaWriter(TargetTable table) {
        super(table);
    }

    @Override
    public long copy(String into, List<TableColumn> columns, Loader.Rows rows, LoadSession session)
            throws SQLException {
        return VerticaCopy.write(into, columns, rows, session);
    }

    /** A COPY is the way in for any number of rows. */
    @Override
    public boolean prefersValues(List<@Nullable Object[]> rows, Dialect dialect) {
        return false;
    }

    @Override
    public String stage(List<TableColumn> columns, LoadSession session) throws SQLException {
        String staging = session.dialect().lexicon().quote(stagingNameFor(columns));
        KeptStaging.provide(staging, declarationsOf(columns), session);
        if (session.mayHaveStaged()) {
            session.update("DELETE FROM " + staging);
        }
        return staging;
    }

    /** MERGE has no clause that deletes, and only one that inserts. */
    @Override
    public void merge(Changes changes, LoadSession session) throws SQLException {
        ChangeSql statements = statementsFor(changes, session);
        statements.delete();
        if (takesMerge() && statements.insertions().size() == 1) {
            statements.merge();
        } else {
            statements.updateAndInsert();
        }
    }

    /** One such column is enough, whether or not the statement names it. */
    private boolean takesMerge() {
        return table.definitions().size() <= MAX_MERGE_COLUMNS
                && table.definitions().stream()
                        .noneMatch(column -> column.generated()
                                || COLLECTION.matcher(column.declaration()).lookingAt()
                                || SEQUENCE.matcher(String.valueOf(column.defaultValue()))
                                        .find());
    }
}
