package io.github.camelvertica.lookup.internal.fetch;

import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupSql;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a lookup's query, and sorts them by whose they are. */
public final class Matched {
    /** Finds the rows that a row belongs with. */
    @FunctionalInterface
    public interface Sorter {
        /**
         * @param tags where the tags begin in the values
         * @return a list that can be added to
         */
        List<Row> placeOf(@Nullable Object[] values, int tags);
    }

    private Matched() {}

    /** Keeps only as many rows in each place as {@code matches} needs, and counts all. */
    public static long read(LookupSql.Tagged query, LookupPlan plan, Session session, Sorter sorter)
            throws SQLException {
        int most = plan.lookup.matches().rowsNeeded();
        try (Execution execution = query.large() ? session.bulkQuery(query.sql()) : session.query(query.sql())) {
            int width = execution.columns().size() - query.tags();
            Columns columns = outputColumns(execution.columns(), width, plan);
            long count = 0;
            for (@Nullable Object[] values = execution.nextValues(); values != null; values = execution.nextValues()) {
                List<Row> rows = sorter.placeOf(values, width);
                if (rows.size() < most) {
                    rows.add(new Row(columns, Arrays.copyOf(values, width)));
                }
                count++;
            }
            return count;
        }
    }

    public static List<Row> readAll(BoundSql sql, LookupPlan plan, Session session) throws SQLException {
        List<Row> rows = new ArrayList<>(1);
        read(new LookupSql.Tagged(sql, 0), plan, session, (values, tags) -> rows);
        return rows;
    }

    /**
     * The result's own labels, in case the table has changed. An expression with a placeholder is the exception: some
     * databases make its label from its text, which differs between the shapes of query.
     */
    private static Columns outputColumns(Columns result, int width, LookupPlan plan) {
        List<String> labels = result.names().subList(0, width);
        List<SqlType> types = result.types().subList(0, width);
        boolean asPlanned = plan.outputs.hasPlaceholders()
                ? width == plan.columns.size()
                : labels.equals(plan.columns.names()) && types.equals(plan.columns.types());
        return asPlanned ? plan.columns : new Columns(labels, types);
    }
}
