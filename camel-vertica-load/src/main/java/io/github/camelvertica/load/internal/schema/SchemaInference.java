package io.github.camelvertica.load.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.Progress;
import io.github.camelvertica.load.internal.input.Input;
import io.github.camelvertica.spi.Tables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the fields that the target has no column for, and what their columns must hold. */
public final class SchemaInference {
    private final Target target;
    private final Tables tables;
    private final Map<String, NewColumn> found = new LinkedHashMap<>();

    private SchemaInference(Target target, Tables tables) {
        this.target = target;
        this.tables = tables;
    }

    /** From a select's own columns if they say enough, and otherwise from every value. */
    public static List<NewColumn> of(Input input, Target target, LoadConnection connection, Progress progress) {
        SchemaInference survey = new SchemaInference(target, connection.tables());
        Optional<Columns> selected = input.selected();
        selected.ifPresent(survey::declare);
        if (selected.isEmpty() || survey.found.values().stream().anyMatch(column -> column.isVagueFor(survey.tables))) {
            input.keep(progress);
            progress.start("measured");
            input.forEach(document -> {
                survey.measure(document);
                progress.count();
            });
        }
        return List.copyOf(survey.found.values());
    }

    private void declare(Columns columns) {
        for (int i = 0; i < columns.size(); i++) {
            columnFor(columns.names().get(i), columns);
        }
    }

    private void measure(Document document) {
        Map<?, ?> fields;
        try {
            fields = document.fields();
        } catch (DocumentException failsWhenItIsLoaded) {
            return;
        }
        Columns declared = fields instanceof Row row ? row.columns() : Columns.NONE;
        if (declared.size() == 0 && FieldNames.areUnsplit(fields)) {
            // It fails when it is loaded, where it would otherwise make one column of the whole line.
            return;
        }
        fields.forEach((name, value) -> {
            NewColumn column = columnFor(String.valueOf(name), declared);
            if (column != null) {
                column.measure(value);
            }
        });
    }

    /** Null if the field needs no new column, or cannot have one and so fails its document. */
    private @Nullable NewColumn columnFor(String name, Columns declared) {
        if (target.positionOf(name) != Target.NO_COLUMN) {
            return null;
        }
        String bare = FieldNames.bare(name);
        return found.computeIfAbsent(Target.lowerCase(bare), unused -> {
            int at = declared.indexOf(name);
            return canName(bare, tables)
                    ? new NewColumn(
                            bare, at < 0 ? SqlType.ANY : declared.types().get(at))
                    : null;
        });
    }

    /** PostgreSQL would silently cut a name that is too long. */
    static boolean canName(String name, Tables tables) {
        return !name.isEmpty()
                && name.indexOf(0) < 0
                && UTF_8.newEncoder().canEncode(name)
                && name.getBytes(UTF_8).length <= tables.maxNameBytes();
    }
}
