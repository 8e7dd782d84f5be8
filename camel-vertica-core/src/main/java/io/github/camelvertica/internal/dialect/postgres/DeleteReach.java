package io.github.camelvertica.internal.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Refuses a delete of a table's rows, or of a window of them, that would also delete or change other rows. */
final class DeleteReach {
    /** Each table that a delete from these reaches, with the two sides of the foreign key if it is one of them. */
    private static final String REACHED = """
            tree AS (SELECT oid FROM own UNION SELECT relid FROM own, pg_partition_tree(own.oid))
            SELECT conrelid::regclass::text, 'through its foreign key', conrelid IN (TABLE tree),
              (SELECT string_agg(quote_ident(attname), ', ' ORDER BY array_position(conkey, attnum))
                FROM pg_attribute WHERE attrelid = conrelid AND attnum = ANY (conkey)),
              (SELECT string_agg(quote_ident(attname), ', ' ORDER BY array_position(confkey, attnum))
                FROM pg_attribute WHERE attrelid = confrelid AND attnum = ANY (confkey))
            FROM pg_constraint WHERE confdeltype IN ('c', 'n', 'd') AND confrelid IN (TABLE tree)
            UNION ALL SELECT inhrelid::regclass::text, 'which inherits from it', false, NULL, NULL
            FROM pg_inherits WHERE inhparent IN (TABLE tree) AND inhrelid NOT IN (TABLE tree)""";

    private DeleteReach() {}

    static void check(TargetTable table, Relation relation, @Nullable BoundSql window, DialectSession session)
            throws SQLException {
        BoundSql query = session.sql().text("WITH own (oid) AS (VALUES (");
        if (relation.isView()) {
            query.text(ViewOrigins.tablesBehind(table, session).stream()
                    .map(oid -> oid + "::oid")
                    .collect(joining("), (")));
        } else {
            query.append(Relation.oidOf(table, session));
        }
        for (@Nullable Object[] reached : session.query(query.text(")), " + REACHED))) {
            // A view or a policy may hide the rows that refer to the deleted ones.
            boolean allInSight = Boolean.TRUE.equals(reached[2]) && !relation.isView() && !relation.hidesRows();
            if (!allInSight || (window != null && isReferredToFromOutside(table, window, reached, session))) {
                throw session.refusal(
                        "Deleting the old rows would also delete or change " + (allInSight ? "other " : "") + "rows of "
                                + reached[0] + ", " + reached[1] + ".",
                        "Use strategy=merge, with deleteWhen for the rows that must go.");
            }
        }
    }

    private static boolean isReferredToFromOutside(
            TargetTable table, BoundSql window, @Nullable Object[] foreignKey, DialectSession session)
            throws SQLException {
        return !session.query(session.sql()
                        .text("SELECT 1 FROM " + table.sql() + " WHERE (")
                        .append(window)
                        .text(") IS NOT TRUE AND (" + foreignKey[3] + ") IN (SELECT " + foreignKey[4] + " FROM "
                                + table.sql() + " WHERE ")
                        .append(window)
                        .text(") LIMIT 1"))
                .isEmpty();
    }
}
