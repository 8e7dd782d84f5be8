package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.RawJson;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.ValueCheck;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a document into one value for each column of the target, and refuses any that would not be stored as it is. */
public final class RowConverter {
    /** Stands in a row for a field that the document does not have. */
    static final Object ABSENT = Loader.Absent.FIELD;

    private final Load load;
    private final Keys keys;
    private final Target target;
    private final boolean ignoresNewFields;
    private final SqlType[] types;
    private final ValueCheck[] checks;
    private final List<Demand> demands = new ArrayList<>();

    /** A column that refuses a null, an absent field or both. */
    private record Demand(int position, boolean refusesNull, boolean refusesAbsent, String why) {}

    public RowConverter(Load load, Target target, Keys keys, Tables tables) {
        this.load = load;
        this.keys = keys;
        this.target = target;
        ignoresNewFields = load.onNewField() == OnNewField.ignore;
        types = target.columns().stream().map(TableColumn::type).toArray(SqlType[]::new);
        checks = target.columns().stream()
                .map(column -> checkFor(column, tables))
                .toArray(ValueCheck[]::new);
        boolean merges = load.strategy() == Strategy.MERGE;
        keys.primary().forEach(key -> demands.add(new Demand(key, true, true, "it is part of the primaryKey")));
        if (keys.hasIncremental() && (merges || load.strategy() == Strategy.DELETE_INSERT)) {
            // A merge takes a null as the oldest version. No window would ever delete such a row again.
            demands.add(new Demand(keys.incremental(), !merges, true, "it is the incrementalKey"));
        }
        for (int i = 0; i < types.length; i++) {
            ColumnDefinition column = target.column(i).definition();
            if (column.required()) {
                demands.add(new Demand(i, true, !merges && column.defaultValue() == null, "its column is NOT NULL"));
            }
        }
    }

    private static ValueCheck checkFor(TableColumn column, Tables tables) {
        ValueCheck own = tables.checkFor(column);
        if (column.type().kind() != Kind.INTERVAL) {
            return own;
        }
        IntervalLimit limit = IntervalLimit.of(column.definition().declaration());
        return value -> {
            own.check(value);
            limit.check(value);
        };
    }

    /** @throws DocumentException if the document cannot be loaded */
    public @Nullable Object[] convert(Document document) {
        Map<?, ?> fields = document.fields();
        if (types.length > 1 && isBlankLine(fields)) {
            throw new DocumentException(
                    "Every field is blank, as on an empty line of CSV.",
                    "Have the reader skip such lines, or send null for a row that is meant to be empty.");
        }
        @Nullable Object[] row = new Object[types.length];
        Arrays.fill(row, ABSENT);
        fields.forEach((name, value) -> put(String.valueOf(name), value, fields, row));
        return meeting(demands, row);
    }

    /** The same for a document that deletes its row: all but its keys is absent. */
    public @Nullable Object[] convertKeys(Document document) {
        @Nullable Object[] row = new Object[types.length];
        Arrays.fill(row, ABSENT);
        document.fields().forEach((name, value) -> {
            if (isKey(target.positionOf(String.valueOf(name)))) {
                put(String.valueOf(name), value, document.fields(), row);
            }
        });
        return meeting(
                demands.stream().filter(demand -> isKey(demand.position())).toList(), row);
    }

    private boolean isKey(int position) {
        return position >= 0
                && (position == keys.incremental() || keys.primary().contains(position));
    }

    private @Nullable Object[] meeting(List<Demand> demands, @Nullable Object[] row) {
        for (int i = 0; i < demands.size(); i++) {
            Demand demand = demands.get(i);
            Object value = row[demand.position()];
            if (value == null ? demand.refusesNull() : (isAbsent(value) && demand.refusesAbsent())) {
                throw new InvalidValueException(
                        target.column(demand.position()).name(),
                        (value == null ? "is null, but " : "is absent, but ") + demand.why());
            }
        }
        return row;
    }

    /** A select's row is what its table holds. */
    private static boolean isBlankLine(Map<?, ?> fields) {
        if (fields instanceof Row) {
            return false;
        }
        for (Object value : fields.values()) {
            if (!(value instanceof String text && text.isBlank())) {
                return false;
            }
        }
        return !fields.isEmpty();
    }

    public static boolean isAbsent(@Nullable Object value) {
        return value instanceof Loader.Absent;
    }

    private void put(String name, @Nullable Object given, Map<?, ?> fields, @Nullable Object[] row) {
        int position = target.positionOf(name);
        if (position < 0) {
            if ((ignoresNewFields || load.reads(name)) && position != Target.AMBIGUOUS) {
                return;
            }
            throw new DocumentException(
                    "The field '" + name + "' " + target.whyNoColumn(name),
                    "Rename or remove it, or set onNewField to add or ignore.");
        } else if (!isAbsent(row[position])) {
            throw new InvalidValueException(name, "is given twice, by fields that differ only in case or padding");
        }
        try {
            Object value = exactly(
                    types[position],
                    Json.plain(RawJson.mattersTo(types[position]) ? RawJson.inField(fields, name, given) : given));
            if (value != null) {
                checks[position].check(value);
            }
            row[position] = value;
        } catch (ConversionException e) {
            throw new InvalidValueException(name, e.getMessage());
        }
    }

    /** @throws ConversionException unless the type holds the value with nothing cut or rounded */
    public static @Nullable Object exactly(SqlType type, @Nullable Object given) {
        if (given == null) {
            return null;
        }
        boolean nested = type.kind() == Kind.TEXT && !(given instanceof String) && isNested(given);
        Value value = Value.convert(type, nested ? Json.write(given) : given);
        Object content = value.content();
        if (!value.isHeld()) {
            throw value.notHeld();
        }
        return content;
    }

    public static boolean isNested(Object value) {
        return value instanceof Map || Conversions.asList(value) != null;
    }
}
