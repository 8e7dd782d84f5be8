package io.github.camelvertica.lookup.internal.fetch;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.lookup.internal.plan.LookupKey;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupSql;
import io.github.camelvertica.spi.KeyTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Several distinct keys of one shape, asked in one query. */
final class KeyBatch {
    private final LookupPlan plan;
    private final List<LookupKey> keys;

    /** The keys, and every other position at which the keys differ. */
    private final List<Integer> positions = new ArrayList<>();

    KeyBatch(LookupPlan plan, List<LookupKey> keys) {
        this.plan = plan;
        this.keys = keys;
        LookupKey first = keys.get(0);
        for (int i = 0; i < first.size(); i++) {
            int position = i;
            if (i < plan.keyTypes.size()
                    || keys.stream().anyMatch(other -> !other.at(position).equals(first.at(position)))) {
                positions.add(i);
            }
        }
    }

    /** The most of these keys that one query can hold. */
    int capacity() {
        int bound = keys.get(0).size() - positions.size();
        return isListed()
                ? (plan.dialect.traits().maxParameters() - bound) / positions.size()
                : plan.dialect.keyTable().maxKeys(Math.max(positions.size(), 1));
    }

    private boolean isListed() {
        return plan.dialect.keyTable().isCostly() && plan.hasExactKeys() && positions.size() == plan.keyTypes.size();
    }

    /** The rows of each key, in their order; an empty list if together they reach the limit. */
    List<List<Row>> ask(LookupSql sql, long limit, Session session) throws SQLException {
        long read = 0;
        List<List<Row>> rows = new ArrayList<>(keys.size());
        keys.forEach(key -> rows.add(new ArrayList<>(1)));
        if (mayMeetChar(positions.subList(plan.keyTypes.size(), positions.size()))) {
            return askMissesAlone(rows, sql, session);
        } else if (isListed()) {
            Map<LookupKey, List<Row>> byKeys = new HashMap<>();
            for (int i = 0; i < rows.size(); i++) {
                byKeys.put(new LookupKey(keys.get(i).range(0, plan.keyTypes.size())), rows.get(i));
            }
            // Some databases match a null in a list of tuples to a null in the table, so none is sent.
            List<LookupKey> matchable = keys.stream().filter(plan::canMatch).toList();
            if (!matchable.isEmpty()) {
                read = Matched.read(
                        sql.listed(matchable).limitedTo(limit),
                        plan,
                        session,
                        (values, tags) -> requireNonNull(byKeys.get(plan.keysIn(values, tags))));
            }
        } else {
            read = Matched.read(
                    sql.joined(keys, positions).limitedTo(limit),
                    plan,
                    session,
                    (values, tags) -> KeyTable.withOrdinal(values[tags], rows));
        }
        if (read == limit) {
            return List.of();
        } else if (mayMeetChar(positions)) {
            // A key that is padded as its column is finds all its rows, and any other finds none.
            return askMissesAlone(rows, sql, session);
        } else if (plan.aggregates && rows.stream().anyMatch(List::isEmpty)) {
            List<Row> ofNoRows = Matched.readAll(sql.ofNoRows(), plan, session);
            rows.replaceAll(found -> found.isEmpty() ? ofNoRows : found);
        }
        return rows;
    }

    /** Whether a value at one of these positions might compare differently as a column of the table of keys. */
    private boolean mayMeetChar(List<Integer> some) {
        return some.stream()
                .anyMatch(position -> !plan.dialect
                        .keyTable()
                        .comparesLikeAValue(((Value) keys.get(0).at(position)).type()));
    }

    private List<List<Row>> askMissesAlone(List<List<Row>> rows, LookupSql sql, Session session) throws SQLException {
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).isEmpty()) {
                rows.set(i, Matched.readAll(sql.single(keys.get(i)), plan, session));
            }
        }
        return rows;
    }
}
