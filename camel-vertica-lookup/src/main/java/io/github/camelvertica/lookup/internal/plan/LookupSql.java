package io.github.camelvertica.lookup.internal.plan;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes a lookup's queries. Each of the batched ones is the single query with tags after its outputs, which say whose
 * row each is. They come last so that an {@code ORDER BY 2} keeps its meaning.
 */
public final class LookupSql {

    /**
     * @param tags how many columns follow the outputs
     * @param large whether the driver should not hold the result whole
     */
    public record Tagged(BoundSql sql, int tags, boolean large) {
        public Tagged(BoundSql sql, int tags) {
            this(sql, tags, false);
        }

        public Tagged inPieces() {
            return new Tagged(sql, tags, true);
        }

        public Tagged limitedTo(long rows) {
            sql.limit(rows);
            return this;
        }
    }

    private final LookupPlan plan;
    private final Lexicon lexicon;
    private final String table;
    private final List<String> keyColumns;
    private final boolean pagesItself;

    LookupSql(LookupPlan plan) {
        this.plan = plan;
        lexicon = plan.dialect.lexicon();
        table = plan.lookup.table().sql(lexicon);
        pagesItself = plan.lookup.pagesItself(lexicon);
        keyColumns = plan.lookup.keys().stream()
                .map(column -> column.name().sql(lexicon))
                .toList();
    }

    /** The query whose result every other way must give. */
    public BoundSql single(LookupKey key) {
        BoundSql sql = select(plan.outputs, key, LookupSql::noColumn).text(" FROM " + table + " WHERE ");
        for (int i = 0; i < keyColumns.size(); i++) {
            sql.text((i == 0 ? "" : " AND ") + keyColumns.get(i) + " = ").value((Value) key.at(i));
        }
        where(key, LookupSql::noColumn, sql);
        orderBy(key, LookupSql::noColumn, sql);
        return pagesItself ? sql : sql.limit(plan.lookup.matches().rowsNeeded());
    }

    /** What the aggregates are when no row matches. */
    public BoundSql ofNoRows() {
        return new BoundSql(plan.dialect)
                .text("SELECT " + plan.outputs.sql().withNulls(plan.dialect) + " FROM " + table + " WHERE 1 = 0");
    }

    /**
     * A join to a table of the keys, tagged with each one's ordinal, so that the database decides what matches.
     *
     * @param positions those that become columns of that table; the others are equal in all keys
     */
    public Tagged joined(List<LookupKey> keys, List<Integer> positions) {
        List<String> names = new ArrayList<>();
        @Nullable String[] columnAt = new String[keys.get(0).size()];
        for (int position : positions) {
            names.add(own("key" + (position + 1)));
            columnAt[position] = own("key" + (position + 1));
        }
        names.add(own("ordinal"));
        List<List<Value>> rows = new ArrayList<>(keys.size());
        for (LookupKey key : keys) {
            Value[] row = new Value[positions.size()];
            Arrays.setAll(row, i -> (Value) key.at(positions.get(i)));
            rows.add(Arrays.asList(row));
        }
        List<String> ordinal = List.of(own("ordinal"));
        return tagged(plan.joinedOutputs, keys.get(0), position -> columnAt[position], ordinal, ordinal, sql -> {
            plan.dialect.keyTable().write(names, rows, sql.text(" FROM ("));
            sql.text(") AS " + own("keys") + " CROSS JOIN " + table + " WHERE ");
            for (int i = 0; i < keyColumns.size(); i++) {
                sql.text((i == 0 ? "" : " AND ") + keyColumns.get(i) + " = " + names.get(i));
            }
        });
    }

    /** An {@code IN} list, tagged with the key columns. The keys differ only in keys whose equality is exact. */
    public Tagged listed(List<LookupKey> keys) {
        String open = keyColumns.size() > 1 ? "(" : "";
        String close = keyColumns.size() > 1 ? ")" : "";
        return tagged(plan.outputs, keys.get(0), LookupSql::noColumn, keyColumns, keyColumns, sql -> {
            sql.text(" FROM " + table + " WHERE " + open + String.join(", ", keyColumns) + close + " IN (");
            for (int row = 0; row < keys.size(); row++) {
                sql.text(row == 0 ? open : ", " + open);
                for (int i = 0; i < keyColumns.size(); i++) {
                    sql.text(i == 0 ? "" : ", ").value((Value) keys.get(row).at(i));
                }
                sql.text(close);
            }
            sql.text(")");
        });
    }

    /** Every key's rows, tagged with the key columns and then a number that keys share if the database finds them equal. */
    public Tagged whole() {
        List<String> tags = new ArrayList<>(keyColumns);
        tags.add("DENSE_RANK() OVER (ORDER BY " + String.join(", ", keyColumns) + ")");
        LookupKey none = new LookupKey(new Argument[keyColumns.size()]);
        return tagged(
                plan.outputs,
                none,
                LookupSql::noColumn,
                tags,
                keyColumns,
                sql -> sql.text(" FROM " + table + " WHERE ")
                        .text(keyColumns.stream()
                                .map(column -> column + " IS NOT NULL")
                                .collect(joining(" AND "))));
    }

    /** @param groups the expressions that are equal for the rows of one key */
    private Tagged tagged(
            Clause outputs,
            LookupKey key,
            IntFunction<@Nullable String> columns,
            List<String> tags,
            List<String> groups,
            Consumer<BoundSql> fromAndKeys) {
        BoundSql sql = select(outputs, key, columns);
        for (int i = 0; i < tags.size(); i++) {
            sql.text(", " + tags.get(i) + " AS " + own("tag" + (i + 1)));
        }
        Clause windowOrder = plan.windowOrder;
        if (windowOrder != null) {
            sql.text(", ROW_NUMBER() OVER (PARTITION BY " + String.join(", ", groups) + " ORDER BY ");
            windowOrder.write(key, columns, sql);
            sql.text(") AS " + own("rank"));
        }
        fromAndKeys.accept(sql);
        where(key, columns, sql);
        if (windowOrder != null) {
            BoundSql first = new BoundSql(plan.dialect).text("SELECT * FROM (").append(sql);
            return new Tagged(first.text(") AS " + own("ranked") + " WHERE " + own("rank") + " = 1"), tags.size() + 1);
        } else if (plan.aggregates) {
            sql.text(" GROUP BY " + String.join(", ", groups));
        } else {
            orderBy(key, columns, sql);
        }
        return new Tagged(sql, tags.size());
    }

    private BoundSql select(Clause outputs, LookupKey key, IntFunction<@Nullable String> columns) {
        BoundSql sql = new BoundSql(plan.dialect).text("SELECT ");
        outputs.write(key, columns, sql);
        return sql;
    }

    private void where(LookupKey key, IntFunction<@Nullable String> columns, BoundSql sql) {
        if (plan.where != null) {
            plan.where.write(key, columns, sql.text(keyColumns.isEmpty() ? "(" : " AND ("));
            sql.text(")");
        }
    }

    private void orderBy(LookupKey key, IntFunction<@Nullable String> columns, BoundSql sql) {
        if (plan.order != null) {
            plan.order.write(key, columns, sql.text(" ORDER BY "));
        }
    }

    /** Has every position's value bound. */
    private static @Nullable String noColumn(int position) {
        return null;
    }

    /** A name that no column is likely to have. If one does, the batch fails as ambiguous and single queries take over. */
    private String own(String name) {
        return lexicon.quote("#" + name);
    }
}
