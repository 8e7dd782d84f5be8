package io.github.camelvertica.load.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.RawJson;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.schema.ColumnConverter;
import io.github.camelvertica.load.internal.schema.ColumnNames;
import io.github.camelvertica.load.internal.schema.FieldMapper;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.SchemaInference;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.load.internal.schema.Widening;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a document into one value for each column of the target. Threads may share one. */
public final class RowConverter {
    private final Load load;
    private final Target target;
    private final Tables tables;
    private final FieldMapper mapper;
    private final ColumnConverter[] converters;
    private final boolean[] takesJson;
    private final BitSet keyPositions = new BitSet();
    private final List<Demand> demands = new ArrayList<>();

    /** A column that refuses a null, an absent field or both. */
    private record Demand(int position, boolean refusesNull, boolean refusesAbsent, String why) {}

    /** @throws StatementException if an option names a column that the table lacks */
    public RowConverter(Load load, Target target, Keys keys, Tables tables) {
        this.load = load;
        this.target = target;
        this.tables = tables;
        checkOptions(load, target);
        mapper = new FieldMapper(load.fields(), target.names(), name -> ColumnNames.NO_COLUMN);
        converters = target.columns().stream()
                .map(column -> new ColumnConverter(column, load.fields().round(), tables))
                .toArray(ColumnConverter[]::new);
        takesJson = new boolean[converters.length];

        boolean merges = load.strategy() == Strategy.MERGE;
        keys.primary().forEach(key -> demands.add(new Demand(key, true, true, "it is part of the primaryKey")));
        if (keys.hasIncremental() && (merges || load.strategy() == Strategy.DELETE_INSERT)) {
            // A merge takes a null as the oldest version. No window would ever delete such a row again.
            demands.add(new Demand(keys.incremental(), !merges, true, "it is the incrementalKey"));
        }
        demands.forEach(key -> keyPositions.set(key.position()));
        for (int i = 0; i < converters.length; i++) {
            takesJson[i] = RawJson.mattersTo(target.column(i).type());
            ColumnDefinition column = target.column(i).definition();
            if (column.required()) {
                demands.add(new Demand(i, true, !merges && column.defaultValue() == null, "its column is NOT NULL"));
            }
        }
    }

    /** @throws StatementException if an option names a column that the table lacks */
    public static void checkOptions(Load load, Target target) {
        load.fields().columns().keySet().forEach(name -> requireColumn("column.", name, target));
        if (load.onNewField() != OnNewField.add) {
            load.fields().patterns().keySet().forEach(name -> requireColumn("pattern.", name, target));
        }
    }

    private static void requireColumn(String prefix, String name, Target target) {
        if (target.positionOf(name) < 0) {
            throw new StatementException(
                    "The option " + prefix + name + " " + target.whyNoColumn(name), "Check the name.");
        }
    }

    /** @throws DocumentException if the document cannot be loaded */
    public @Nullable Object[] convert(Document document) {
        if (converters.length > 1 && isBlankLine(document.fields())) {
            throw new DocumentException(
                    "Every field is blank, as on an empty line of CSV.",
                    "Have the reader skip such lines, or send null for a row that is meant to be empty.");
        }
        return new Conversion(false).of(document);
    }

    /** The same for a document that deletes its row. Only its keys are read, and every other field is absent. */
    public @Nullable Object[] convertKeys(Document document) {
        return new Conversion(true).of(document);
    }

    private @Nullable Object[] emptyRow() {
        @Nullable Object[] row = new Object[converters.length];
        Arrays.fill(row, Loader.Absent.FIELD);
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

    private DocumentException noColumn(int position, String field) {
        if (position == FieldMapper.REPEATED) {
            return new InvalidValueException(
                    field, "is given twice, by fields that differ only in case, spaces, hyphens or underscores");
        } else if (position != ColumnNames.NO_COLUMN) {
            return new DocumentException(
                    "The field '" + field + "' " + target.whyNoColumn(field), "Rename or remove it.");
        }
        return SchemaInference.whyNoName(FieldNames.bare(field), tables)
                .map(why -> new DocumentException(
                        "The field '" + field + "' " + why,
                        "Give it a column of another name with column.NAME, or set onNewField=ignore."))
                .orElseGet(() -> new DocumentException(
                        "The field '" + field + "' " + target.whyNoColumn(field),
                        "Rename or remove it, map it with column.NAME, or set onNewField to add or ignore."));
    }

    /** Names the column's type, and each way out that there is. */
    private DocumentException invalid(int position, String source, @Nullable Object value, ConversionException e) {
        TableColumn column = target.column(position);
        String advice = optionFor(column, value, e.fault())
                + new Widening(column, converters[position])
                        .measure(value)
                        .statement(target.sql(), column, tables)
                        .map(ddl -> " To widen the column, set widenColumns=true or run: " + ddl)
                        .orElse("");
        String type = column.definition().declaration();
        String problem = e.getMessage()
                + (String.valueOf(e.getMessage()).contains(type)
                        ? ""
                        : ". The column " + column.name() + " is " + type);
        return new InvalidValueException(source, problem, advice.strip(), null);
    }

    private static String optionFor(TableColumn column, @Nullable Object value, ConversionException.Fault fault) {
        Kind kind = column.type().kind();
        if (fault != ConversionException.Fault.UNFIT) {
            return fault == ConversionException.Fault.TOO_FINE ? "To round it, set round=true." : "";
        }
        boolean mayMeanNull = kind != Kind.TEXT
                && kind.isPlain()
                && value instanceof String text
                && text.chars().noneMatch(Character::isDigit);
        return mayMeanNull
                ? "If its text means null, list it in nullValues."
                : kind.isTemporal() ? "To read another form, set pattern." + column.name() + "." : "";
    }

    /** The work on one document. */
    private final class Conversion implements FieldMapper.Sink {
        private final @Nullable Object[] row = emptyRow();
        private final boolean keysOnly;

        Conversion(boolean keysOnly) {
            this.keysOnly = keysOnly;
        }

        @Nullable
        Object[] of(Document document) {
            if (!mapper.map(document, this) && !keysOnly) {
                throw new DocumentException(
                        "The document has no field that has a column."
                                + (FieldNames.areUnsplit(document.fields()) ? " " + FieldNames.UNSPLIT : ""),
                        "Check the names of its fields, and the table's.");
            }
            for (int i = 0; i < demands.size(); i++) {
                Demand demand = demands.get(i);
                Object value = row[demand.position()];
                if ((value == null ? demand.refusesNull() : value instanceof Loader.Absent && demand.refusesAbsent())
                        && wants(demand.position())) {
                    throw new InvalidValueException(
                            target.column(demand.position()).name(),
                            (value == null ? "is null, but " : "is absent, but ") + demand.why());
                }
            }
            return row;
        }

        @Override
        public boolean wants(int position) {
            return keysOnly
                    ? position >= 0 && keyPositions.get(position)
                    : position != ColumnNames.NO_COLUMN || load.onNewField() != OnNewField.ignore;
        }

        @Override
        public boolean marksJson(int position) {
            return takesJson[position];
        }

        @Override
        public void accept(int position, String source, @Nullable Object value) {
            if (position < 0) {
                throw noColumn(position, source);
            }
            try {
                row[position] = converters[position].convert(value);
            } catch (ConversionException e) {
                throw invalid(position, source, value, e);
            }
        }
    }
}
