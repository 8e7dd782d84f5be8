package io.github.camelvertica.internal.jdbc;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.github.camelvertica.internal.sql.Probe;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Types the slots of a statement without asking for its parameters, by describing their {@link Counterparts}. */
final class ColumnTypes {

    private final Session session;
    private final Map<String, List<SqlType>> described = new HashMap<>();

    private ColumnTypes(Session session) {
        this.session = session;
    }

    /**
     * One for each slot; {@link SqlType#ANY} where it has no counterpart.
     *
     * @throws StatementException if a counterpart cannot be described, since the database would then convert the value
     */
    static List<SqlType> of(List<Slot> slots, List<List<Probe>> probes, Session session) throws SQLException {
        ColumnTypes types = new ColumnTypes(session);
        types.describeTogether(
                probes.stream().flatMap(ofSlot -> ofSlot.stream().limit(1)).filter(Probe::isPlain));
        List<SqlType> found = new ArrayList<>();
        for (int slot = 0; slot < slots.size(); slot++) {
            found.add(types.firstOf(probes.get(slot), slots.get(slot)));
        }
        return found;
    }

    /** One description for all the plain columns of the same tables, since each may take a second. */
    private void describeTogether(Stream<Probe> plain) throws SQLException {
        Map<Probe, List<Probe>> byTables = plain.distinct()
                .collect(groupingBy(
                        probe -> new Probe(probe.before(), "", probe.after(), 0), LinkedHashMap::new, toList()));
        for (List<Probe> group : byTables.values()) {
            if (group.size() > 1 && session.transaction().survivesFailure()) {
                try {
                    List<SqlType> types = session.columnsOf(group.stream()
                                    .map(Probe::expression)
                                    .collect(joining(
                                            ", ",
                                            group.get(0).before(),
                                            group.get(0).after())))
                            .types();
                    IntStream.range(0, group.size())
                            .forEach(i -> described.put(group.get(i).query(), List.of(types.get(i))));
                } catch (SQLException e) {
                    rethrowUnlessOfSql(e);
                }
            }
        }
    }

    private SqlType firstOf(List<Probe> probes, Slot slot) throws SQLException {
        StatementException failure = null;
        for (Probe probe : probes) {
            try {
                return typeOf(probe);
            } catch (SQLException e) {
                rethrowUnlessOfSql(e);
                failure = failure == null ? session.failure(e) : failure;
            }
        }
        if (failure != null) {
            throw failure.withDetail("If the statement is right, say the type of "
                    + slot.placeholder().text() + " with a CAST.");
        }
        return SqlType.ANY;
    }

    private SqlType typeOf(Probe probe) throws SQLException {
        List<SqlType> types = described.get(probe.query());
        if (types == null) {
            types = session.columnsOf(probe.query()).types();
            described.put(probe.query(), types);
        }
        return probe.column() < types.size() && types.get(probe.column()).kind() != Kind.ANY
                ? types.get(probe.column())
                : SqlType.ANY;
    }

    private void rethrowUnlessOfSql(SQLException e) throws SQLException {
        if (!session.dialect().classify(e).blamesSql()) {
            throw e;
        }
    }
}
