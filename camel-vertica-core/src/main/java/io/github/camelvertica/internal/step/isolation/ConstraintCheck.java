package io.github.camelvertica.internal.step.isolation;

import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the new rows that a table's constraints would refuse, with a query for each constraint where trying the rows
 * would take several statements for each bad one. A row that it passes may still be refused.
 */
public class ConstraintCheck<T> {
    /** A column that the rows give a value for, by the name that the catalog has. */
    public record Column(String name, SqlType type) {}

    /**
     * Refusals by the place of their rows.
     *
     * @param repeats rows that are refused if all rows without a verdict are written, as those are that have an earlier one's key
     */
    public record Verdicts(Map<Integer, StatementException> certain, Map<Integer, StatementException> repeats) {}

    private final TableRules rules;
    private final List<Column> columns;
    private final Function<T, @Nullable Object[]> rowOf;
    private final Session session;
    private final List<Constraint> constraints;
    private final Map<Constraint, StatementException> refusals = new HashMap<>();

    /** @param rowOf gives for each column the very value that is stored, or {@link Loader.Absent} if it is not known */
    public ConstraintCheck(
            TableRules rules, List<Column> columns, Function<T, @Nullable Object[]> rowOf, Session session) {
        this.rules = rules;
        this.columns = columns;
        this.rowOf = rowOf;
        this.session = session;
        constraints = rules.constraints().stream().filter(this::canJudge).toList();
    }

    private boolean canJudge(Constraint constraint) {
        int[] places = placesOf(constraint);
        if (places.length == 0 || Arrays.stream(places).anyMatch(place -> place < 0)) {
            return false;
        } else if (constraint.rule() instanceof Constraint.Reference reference && reference.table() == null) {
            return false;
        }
        return constraint.isNotNull()
                || Arrays.stream(places)
                        .mapToObj(place -> columns.get(place).type())
                        .allMatch(session.dialect().keyTable()::canJoinOn);
    }

    private int[] placesOf(Constraint constraint) {
        List<String> names = columns.stream().map(Column::name).toList();
        return constraint.columns().stream().mapToInt(names::indexOf).toArray();
    }

    protected boolean isEmpty() {
        return constraints.isEmpty();
    }

    Verdicts judge(List<T> items) throws SQLException {
        List<@Nullable Object[]> rows = items.stream().map(rowOf).toList();
        Map<Integer, StatementException> certain = new HashMap<>();
        for (Constraint constraint : constraints) {
            int[] places = placesOf(constraint);
            Map<Integer, List<Value>> open = new LinkedHashMap<>();
            for (int row = 0; row < rows.size(); row++) {
                List<Value> values = certain.containsKey(row) ? null : valuesOf(rows.get(row), places, constraint);
                if (values != null) {
                    open.put(row, values);
                }
            }
            breaking(constraint, open).forEach(row -> certain.put(row, refusalFor(constraint)));
        }
        return verdictsOn(rows, certain);
    }

    /** @param broken the rows whose own values break a constraint */
    protected Verdicts verdictsOn(List<@Nullable Object[]> rows, Map<Integer, StatementException> broken)
            throws SQLException {
        return new Verdicts(broken, repeats(rows, broken.keySet()));
    }

    /** Null if a value is not known, or is a null and so meets a key. */
    private @Nullable List<Value> valuesOf(@Nullable Object[] row, int[] places, Constraint constraint) {
        boolean key = constraint.isUnique() || constraint.rule() instanceof Constraint.Reference;
        List<Value> values = new ArrayList<>(places.length);
        for (int place : places) {
            if (row[place] instanceof Loader.Absent || (key && row[place] == null)) {
                return null;
            }
            values.add(new Value(columns.get(place).type(), row[place]));
        }
        return values;
    }

    private List<Integer> breaking(Constraint constraint, Map<Integer, List<Value>> open) throws SQLException {
        if (constraint.isNotNull()) {
            return open.entrySet().stream()
                    .filter(row -> row.getValue().get(0).content() == null)
                    .map(Map.Entry::getKey)
                    .toList();
        }
        List<Integer> found = new ArrayList<>();
        int most = session.dialect().keyTable().maxKeys(constraint.columns().size());
        for (List<Integer> some : Slices.ofSize(List.copyOf(open.keySet()), most)) {
            BoundSql query = new ViolationQuery(rules.table(), constraint, session.sql())
                    .about(some.stream().map(open::get).toList());
            for (@Nullable Object[] row : new SessionAdapter(session).query(query)) {
                found.add(KeyTable.withOrdinal(row[0], some));
            }
        }
        return found;
    }

    /** Values that are equal here are equal in the database too, which may find further ones equal. */
    private Map<Integer, StatementException> repeats(List<@Nullable Object[]> rows, Set<Integer> refused) {
        List<Constraint> keys =
                constraints.stream().filter(Constraint::isUnique).toList();
        List<int[]> places = keys.stream().map(this::placesOf).toList();
        Set<Map.Entry<Integer, List<Value>>> taken = new HashSet<>();
        Map<Integer, StatementException> repeats = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            List<Map.Entry<Integer, List<Value>>> own = new ArrayList<>();
            for (int key = 0; key < keys.size() && !refused.contains(row); key++) {
                List<Value> values = valuesOf(rows.get(row), places.get(key), keys.get(key));
                if (values != null) {
                    own.add(Map.entry(key, values));
                }
            }
            Optional<Map.Entry<Integer, List<Value>>> repeated =
                    own.stream().filter(taken::contains).findFirst();
            if (repeated.isPresent()) {
                repeats.put(row, refusalFor(keys.get(repeated.get().getKey())));
            } else {
                taken.addAll(own);
            }
        }
        return repeats;
    }

    /** The database was never sent the row, so there is no error of the driver's, and this one takes its place. */
    protected final StatementException refusalFor(Constraint broken) {
        return refusals.computeIfAbsent(broken, constraint -> {
            String state = switch (constraint.refusal()) {
                case NULL_REFUSED -> "23502";
                case MISSING_REFERENCE -> "23503";
                case DUPLICATE_KEY -> "23505";
                default -> "23514";
            };
            String rule = constraint.isNotNull()
                    ? "NOT NULL"
                    : constraint.name().isEmpty() ? "a key" : "constraint \"" + constraint.name() + "\"";
            String message = "the row violates " + rule + " on " + rules.table() + " ("
                    + String.join(", ", constraint.columns()) + ")";
            return StatementException.of(
                    constraint.refusal(),
                    new SQLException(message, state),
                    true,
                    constraint.name().isEmpty() || constraint.isNotNull() ? null : constraint.name());
        });
    }
}
