package io.github.camelvertica.load.internal.apply;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.step.isolation.ConstraintCheck;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the documents of a merge that the table would refuse, by reading what it holds for their keys and following
 * them in their order. Whether one breaks a rule depends on whether it inserts, updates or is passed over by then.
 */
final class MergeCheck extends ConstraintCheck<@Nullable Object[]> {
    private final Destination destination;
    private final Keys keys;
    private final Waves waves;
    private final LoadConnection connection;
    private final List<Constraint> uniques;

    /** A unique constraint beside the load's key, with the key of the row that has each of the values in question. */
    private final class Owners {
        final Constraint constraint;
        final List<Integer> positions;
        final Map<Object, Object> byValue = new HashMap<>();
        final Map<Object, List<Object>> byKey = new HashMap<>();

        Owners(Constraint constraint, List<@Nullable Object[]> rows) throws SQLException {
            this.constraint = constraint;
            positions = positionsOf(constraint, destination);
            List<@Nullable Object[]> valued =
                    rows.stream().filter(this::hasValue).toList();
            readStored(valued, positions, keys.primary(), (row, stored) -> take(row, waves.keyOf(stored)));
        }

        boolean hasValue(@Nullable Object[] row) {
            return positions.stream()
                    .noneMatch(position -> row[position] == null || row[position] instanceof Loader.Absent);
        }

        boolean refuses(@Nullable Object[] row, Object key) {
            return hasValue(row)
                    && !byValue.getOrDefault(Waves.valuesAt(positions, row), key)
                            .equals(key);
        }

        void apply(@Nullable Object[] row, Object key) {
            if (Deletion.is(row)
                    || positions.stream().anyMatch(position -> !(row[position] instanceof Loader.Absent))) {
                Objects.requireNonNullElse(byKey.remove(key), List.of()).forEach(byValue::remove);
                if (!Deletion.is(row) && hasValue(row)) {
                    take(row, key);
                }
            }
        }

        private void take(@Nullable Object[] row, Object key) {
            Object value = Waves.valuesAt(positions, row);
            byValue.put(value, key);
            byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(value);
        }
    }

    private MergeCheck(
            TableRules ownValues,
            List<Column> columns,
            List<Constraint> uniques,
            Destination destination,
            LoadConnection connection) {
        super(ownValues, columns, row -> row, connection.session());
        this.destination = destination;
        this.connection = connection;
        keys = destination.keys();
        waves = new Waves(destination);
        this.uniques = uniques;
    }

    /** Empty unless Java can compare the keys and versions as the database does. */
    static Optional<ConstraintCheck<@Nullable Object[]>> of(
            TableRules rules, List<Column> columns, Destination destination, LoadConnection connection) {
        Predicate<List<Integer>> canJoinOn = positions -> positions.stream()
                .allMatch(position -> position >= 0
                        && connection
                                .dialect()
                                .keyTable()
                                .canJoinOn(columns.get(position).type()));
        if (!destination.writer().comparesKeysAsJavaDoes()
                || !destination.keys().isOrderedInJava(destination.target())
                || !canJoinOn.test(destination.keys().primary())) {
            return Optional.empty();
        }
        List<Constraint> uniques = rules.constraints().stream()
                .filter(Constraint::isUnique)
                .filter(constraint -> !positionsOf(constraint, destination)
                        .containsAll(destination.keys().primary()))
                .filter(constraint -> canJoinOn.test(positionsOf(constraint, destination)))
                .toList();
        return Optional.of(new MergeCheck(rules.withoutUniques(), columns, uniques, destination, connection));
    }

    private static List<Integer> positionsOf(Constraint constraint, Destination destination) {
        List<String> names =
                destination.columns().stream().map(TableColumn::name).toList();
        return constraint.columns().stream().map(names::indexOf).toList();
    }

    @Override
    protected boolean isEmpty() {
        return super.isEmpty() && uniques.isEmpty();
    }

    /** None is certain, since an earlier document may yet be refused for a reason that is not known here. */
    @Override
    protected Verdicts verdictsOn(List<@Nullable Object[]> rows, Map<Integer, StatementException> broken)
            throws SQLException {
        Map<Object, @Nullable Object[]> latest = new HashMap<>();
        readStored(
                rows,
                keys.primary(),
                keys.hasIncremental() ? List.of(keys.incremental()) : List.of(),
                (row, stored) -> latest.put(waves.keyOf(row), stored));
        List<Owners> owners = new ArrayList<>();
        for (Constraint unique : uniques) {
            owners.add(new Owners(unique, rows));
        }
        Map<Integer, StatementException> refused = new HashMap<>();
        for (int place = 0; place < rows.size(); place++) {
            @Nullable Object[] row = rows.get(place);
            Object key = waves.keyOf(row);
            @Nullable Object[] stored = latest.get(key);
            if (stored != null && keys.compareVersions(row, stored) < 0) {
                continue;
            }
            StatementException refusal = Deletion.is(row)
                    ? null
                    : broken.containsKey(place) ? broken.get(place) : refusalOf(row, key, stored == null, owners);
            if (refusal != null) {
                refused.put(place, refusal);
            } else {
                latest.compute(key, (unused, before) -> Deletion.is(row) ? null : row);
                owners.forEach(unique -> unique.apply(row, key));
            }
        }
        return new Verdicts(Map.of(), refused);
    }

    private @Nullable StatementException refusalOf(
            @Nullable Object[] row, Object key, boolean inserts, List<Owners> owners) {
        Stream<Constraint> unfilled = !inserts
                ? Stream.of()
                : waves.requiredButAbsent(row)
                        .mapToObj(position -> Constraint.notNull(
                                destination.columns().get(position).name()));
        return Stream.concat(
                        unfilled,
                        owners.stream()
                                .filter(unique -> unique.refuses(row, key))
                                .map(unique -> unique.constraint))
                .findFirst()
                .map(this::refusalFor)
                .orElse(null);
    }

    /** Gives each row that has the values of a stored one in some columns, with the wanted columns of that one. */
    private void readStored(
            List<@Nullable Object[]> rows,
            List<Integer> on,
            List<Integer> wanted,
            BiConsumer<@Nullable Object[], @Nullable Object[]> action)
            throws SQLException {
        List<TableColumn> columns = destination.columns();
        KeyTable keyTable = connection.dialect().keyTable();
        List<String> names = KeyTable.numberedNames(on.size(), connection.lexicon());
        String select = "SELECT k." + names.get(on.size())
                + wanted.stream()
                        .map(position -> ", t." + columns.get(position).sql())
                        .collect(joining());
        String join = IntStream.range(0, on.size())
                .mapToObj(i -> "t." + columns.get(on.get(i)).sql() + " = k." + names.get(i))
                .collect(joining(" AND "));
        for (List<@Nullable Object[]> some : Slices.ofSize(rows, keyTable.maxKeys(on.size()))) {
            BoundSql query = connection.sql().text(select + " FROM (");
            keyTable.write(
                    names,
                    some.stream()
                            .map(row -> on.stream()
                                    .map(position ->
                                            new Value(columns.get(position).type(), row[position]))
                                    .toList())
                            .toList(),
                    query);
            for (@Nullable
            Object[] found : connection.query(
                    query.text(") k JOIN " + destination.table().sql() + " t ON " + join))) {
                @Nullable Object[] stored = new Object[columns.size()];
                for (int i = 0; i < wanted.size(); i++) {
                    stored[wanted.get(i)] = Value.convert(
                                    columns.get(wanted.get(i)).type(), found[i + 1])
                            .content();
                }
                action.accept(KeyTable.withOrdinal(found[0], some), stored);
            }
        }
    }
}
