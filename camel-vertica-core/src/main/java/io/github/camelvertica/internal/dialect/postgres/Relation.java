package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What decides how a table or view can be written to. Its partitions count as part of it.
 *
 * @param isPlain whether it is a table with no rules, which MERGE takes
 * @param hidesRows whether row-level security applies to this user
 * @param mayDiscard whether a trigger, rule or policy may pass over a row without an error
 * @param editsNewRows whether a trigger sees a row before it is inserted
 * @param hasRules whether it has a trigger, or a constraint other than NOT NULL and the load's key
 * @param relatesRows whether a trigger, or a constraint other than the load's key, may compare one row with another
 * @param refersToItself whether it may have a foreign key to itself, as the table behind any view may
 * @param isKeyUnique whether an index refuses a second row of the load's key at once
 * @param comparesTextExactly whether every collation in it tells all texts apart
 */
record Relation(
        boolean isView,
        boolean isPlain,
        boolean hidesRows,
        boolean mayDiscard,
        boolean editsNewRows,
        boolean hasRules,
        boolean relatesRows,
        boolean refersToItself,
        boolean isKeyUnique,
        boolean comparesTextExactly) {
    private static final String QUERY = """
            tree AS (SELECT oid FROM own UNION SELECT relid FROM own, pg_partition_tree(own.oid)),
            triggers AS (SELECT tgtype FROM pg_trigger WHERE tgrelid IN (TABLE tree) AND NOT tgisinternal),
            attributes AS (SELECT a.* FROM own JOIN pg_attribute a ON attrelid = own.oid AND attnum > 0 AND NOT attisdropped),
            uniques AS (SELECT indrelid, indisvalid AND indimmediate AND indpred IS NULL AND indexprs IS NULL
              AND ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = indrelid
                AND attnum = ANY ((indkey::int2[])[0:indnkeyatts - 1]) ORDER BY 1)
                = ARRAY(SELECT unnest(key)::name::text FROM own ORDER BY 1) AS is_key
              FROM pg_index WHERE indisunique AND indrelid IN (TABLE tree))
            SELECT relkind = 'v', relkind IN ('r', 'p') AND NOT relhasrules, row_security_active(c.oid),
              EXISTS (SELECT FROM triggers WHERE tgtype & 3 = 3), EXISTS (SELECT FROM triggers WHERE tgtype & 7 = 7),
              EXISTS (TABLE triggers) OR EXISTS (SELECT FROM uniques WHERE NOT is_key)
                OR EXISTS (SELECT FROM pg_constraint WHERE contype IN ('c', 'f', 'x') AND conrelid IN (TABLE tree))
                OR EXISTS (SELECT FROM attributes JOIN pg_type t ON t.oid = atttypid WHERE typtype = 'd' OR attgenerated <> ''),
              EXISTS (SELECT FROM uniques WHERE is_key AND indrelid = c.oid) AND (relkind = 'p' OR NOT relhassubclass),
              NOT EXISTS (SELECT FROM attributes JOIN pg_collation l ON l.oid = attcollation WHERE NOT collisdeterministic),
              EXISTS (TABLE triggers) OR EXISTS (SELECT FROM uniques WHERE NOT is_key)
                OR EXISTS (SELECT FROM pg_constraint WHERE contype = 'x' AND conrelid IN (TABLE tree)),
              relkind = 'v' OR EXISTS (SELECT FROM pg_constraint WHERE contype = 'f' AND conrelid IN (TABLE tree)
                AND coalesce(pg_partition_root(confrelid), confrelid) = coalesce(pg_partition_root(conrelid), conrelid))
            FROM own JOIN pg_class c ON c.oid = own.oid""";

    static Relation of(TargetTable table, DialectSession session) throws SQLException {
        String key =
                PostgresTypes.text(table.key().stream().map(TableColumn::name).toList());
        @Nullable
        Object[] row = session.query(session.sql()
                        .text("WITH own AS (SELECT ")
                        .append(oidOf(table, session))
                        .text(" AS oid, CAST(")
                        .stringParameter(key)
                        .text(" AS text[]) AS key), " + QUERY))
                .get(0);
        IntPredicate is = column -> Boolean.TRUE.equals(row[column]);
        boolean indirect = !is.test(1) || is.test(2);
        return new Relation(
                is.test(0),
                is.test(1),
                is.test(2),
                indirect || is.test(3),
                is.test(4),
                indirect || is.test(5),
                indirect || is.test(8) || is.test(9),
                is.test(9),
                is.test(1) && is.test(6),
                is.test(7));
    }

    /** An expression for the table's number in the catalog. */
    static BoundSql oidOf(TargetTable table, DialectSession session) {
        return session.sql().text("CAST(CAST(").stringParameter(table.sql()).text(" AS regclass) AS oid)");
    }
}
