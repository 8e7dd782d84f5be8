package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.LoadSession;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Loads Vertica through its driver's COPY stream. */
final class VerticaLoader implements Loader {
    private static final int MAX_MERGE_COLUMNS = 831;
    private static final Pattern COLLECTION = Pattern.compile("(?i)(array|set)\\[");
    private static final Pattern SEQUENCE = Pattern.compile("(?i)\\bnextval\\b");

    @Override
    public long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return VerticaCopy.write(table, columns, rows, session);
    }

    @Override
    public String createStaging(String table, List<String> columns) {
        return "CREATE LOCAL TEMPORARY TABLE " + table + " (" + String.join(", ", columns)
                + ") ON COMMIT PRESERVE ROWS";
    }

    /** One such column is enough, whether or not the statement names it. */
    @Override
    public boolean canMerge(List<ColumnDefinition> columns) {
        return columns.size() <= MAX_MERGE_COLUMNS
                && columns.stream()
                        .noneMatch(column -> column.generated()
                                || COLLECTION.matcher(column.declaration()).lookingAt()
                                || SEQUENCE.matcher(String.valueOf(column.defaultValue()))
                                        .find());
    }

    @Override
    public Optional<String> lock(String table) {
        return Optional.of("LOCK TABLE " + table + " IN EXCLUSIVE MODE");
    }
}
