package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;
import java.util.List;

/**
 * The constraints that decide alone, and at once, whether a row is refused. A trigger or a rule could change the row
 * first, a deferrable constraint may be met later, and a value of ours has no collation but the default one.
 */
final class PostgresConstraints {
    private static final String QUERY = """
            WITH target AS (
              SELECT oid, relispartition FROM pg_class t
              WHERE oid = to_regclass(:table) AND NOT relhasrules AND (relkind = 'p' OR relkind = 'r' AND NOT relhassubclass)
                AND NOT EXISTS (SELECT FROM pg_trigger WHERE NOT tgisinternal
                  AND (tgrelid = t.oid OR tgrelid IN (SELECT relid FROM pg_partition_tree(t.oid))))),
            rule AS (
              SELECT 'u' AS kind, c.relname AS name, (indkey::int2[])[0:indnkeyatts - 1] AS columns, NULL AS subject,
                NULL::text[] AS referred
              FROM pg_index JOIN target ON indrelid = target.oid JOIN pg_class c ON c.oid = indexrelid
              WHERE indisunique AND indimmediate AND indisvalid AND indpred IS NULL AND indexprs IS NULL
              UNION ALL
              SELECT contype::text, conname, conkey,
                CASE WHEN contype = 'c' THEN pg_get_expr(conbin, conrelid)
                     WHEN confrelid <> conrelid AND NOT target.relispartition THEN confrelid::regclass::text END,
                CASE WHEN contype = 'f' THEN ARRAY(
                  SELECT attname::text FROM unnest(confkey) WITH ORDINALITY k(number, place)
                  JOIN pg_attribute ON attrelid = confrelid AND attnum = number ORDER BY place) END
              FROM pg_constraint c JOIN target ON conrelid = target.oid LEFT JOIN pg_class parent ON parent.oid = confrelid
              WHERE contype IN ('c', 'f') AND NOT condeferrable AND conparentid = 0 AND parent.relrowsecurity IS NOT TRUE
                AND pg_get_constraintdef(c.oid) NOT LIKE '%NOT ENFORCED')
            SELECT kind, name::text, array_agg(attname::text ORDER BY place), subject,
              coalesce(referred, array_agg(format_type(atttypid, atttypmod) ORDER BY place))
            FROM target, rule, unnest(columns) WITH ORDINALITY k(number, place), pg_attribute
            WHERE attrelid = target.oid AND attnum = number
            GROUP BY kind, name, subject, referred, columns
            HAVING count(*) = cardinality(columns) AND bool_and(attcollation IN (0, 100))
            ORDER BY name""";

    private PostgresConstraints() {}

    static List<Constraint> of(TableName table, DialectSession session) throws SQLException {
        String[] around = QUERY.split(":table", -1);
        String name = table.sql(session.dialect().lexicon());
        return Constraint.ofRows(session.query(
                session.sql().text(around[0]).stringParameter(name).text(around[1])));
    }
}
