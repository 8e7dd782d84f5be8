package io.github.camelvertica.load.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.load.OnNewField;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.spi.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields that the target has no column for, what their columns must hold, and the columns that are too narrow. */
public final class SchemaInference implements FieldMapper.Sink {
    private final Load load;
    private final Target target;
    private final Tables tables;
    private final ColumnNames names;
    private final List<NewColumn> found = new ArrayList<>();
    private final List<Widening> widenings;
    private final FieldMapper mapper;

    /** The select's columns, if the document that is being measured is its row. */
    private Columns declared = Columns.NONE;

    private SchemaInference(Load load, Target target, Tables tables) {
        this.load = load;
        this.target = target;
        this.tables = tables;
        names = target.names().copy();
        widenings = !load.schema().widenColumns()
                ? List.of()
                : target.columns().stream()
                        .map(column -> new Widening(
                                column,
                                new ColumnConverter(column, load.fields().round(), tables)))
                        .toList();
        mapper = new FieldMapper(load.fields(), names, this::add);
    }

    /** From a select's own columns if they say enough, and otherwise from every value. */
    public static SchemaNeeds of(Load load, Input input, Target target, Tables tables, Progress progress) {
        SchemaInference inference = new SchemaInference(load, target, tables);
        Optional<Columns> selected = input.selected();
        if (selected.isEmpty() && input.isEmpty()) {
            return new SchemaNeeds(List.of(), List.of());
        }
        selected.ifPresent(inference::declare);
        if (selected.isEmpty()
                || !inference.widenings.isEmpty()
                || inference.found.stream().anyMatch(column -> column.isVagueFor(tables))) {
            input.keep(progress);
            progress.start("measured");
            input.forEach(document -> {
                inference.measure(document);
                progress.count();
            });
        }
        return new SchemaNeeds(
                List.copyOf(inference.found),
                inference.widenings.stream()
                        .filter(widening -> widening.statement(target.sql(), widening.column(), tables)
                                .isPresent())
                        .toList());
    }

    private void declare(Columns columns) {
        declared = columns;
        mapper.expect(columns.names());
    }

    private void measure(Document document) {
        try {
            declared = document.fields() instanceof Row row ? row.columns() : Columns.NONE;
            // Otherwise one column would be made of the whole line.
            if (declared.size() > 0 || !FieldNames.areUnsplit(document.fields())) {
                mapper.map(document, this);
            }
        } catch (DocumentException failsWhenItIsLoaded) {
            // Nothing more to learn from it.
        }
    }

    @Override
    public boolean wants(int position) {
        return position >= target.columns().size() || (position >= 0 && !widenings.isEmpty());
    }

    @Override
    public void accept(int position, String source, @Nullable Object value) {
        if (position < target.columns().size()) {
            widenings.get(position).measure(value);
        } else {
            found.get(position - target.columns().size()).measure(value);
        }
    }

    /** Gives the new column's position. A field that cannot have one fails its document when that is loaded. */
    private int add(String field) {
        String name = FieldNames.bare(field);
        if ((target.exists() && load.onNewField() != OnNewField.add)
                || whyNoName(name, tables).isPresent()
                || isOnlyRead(field)) {
            return ColumnNames.NO_COLUMN;
        }
        int at = declared.indexOf(field);
        SqlType type = at < 0 ? SqlType.ANY : declared.types().get(at);
        boolean infers = load.schema().inferTypes();
        boolean reread = (infers && type.kind() == Kind.TEXT)
                || load.fields().patterns().keySet().stream().anyMatch(other -> isAlike(other, name));
        boolean orders =
                load.incrementalKey() != null && isAlike(load.incrementalKey().text(), name);
        found.add(new NewColumn(
                name,
                reread ? SqlType.ANY : type,
                orders ? NewColumn.TextRule.ORDER : infers ? NewColumn.TextRule.INFER : NewColumn.TextRule.KEEP,
                load.fields().round()));
        int position = target.columns().size() + found.size() - 1;
        names.add(name, position);
        return position;
    }

    /** Whether an option reads the field, and none says that it is a column. */
    private boolean isOnlyRead(String field) {
        return load.fields().reads(field)
                && !load.fields().columns().containsKey(field)
                && Stream.concat(load.primaryKey().stream(), Stream.ofNullable(load.incrementalKey()))
                        .noneMatch(key -> isAlike(key.text(), field));
    }

    private static boolean isAlike(String one, String other) {
        return FieldNames.loose(one).equals(FieldNames.loose(other));
    }

    /** Why no column can have this name, as the end of a sentence about it. */
    public static Optional<String> whyNoName(String name, Tables tables) {
        if (name.isEmpty() || name.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(name)) {
            return Optional.of("has a name that is blank or not valid text, so no column can be made for it.");
        }
        return name.getBytes(UTF_8).length <= tables.maxNameBytes()
                ? Optional.empty()
                : Optional.of("has a name that is too long: no column can have more than " + tables.maxNameBytes()
                        + " bytes.");
    }
}
