package io.github.camelvertica.lookup.internal;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.NoMatchException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.output.RowMapping;
import io.github.camelvertica.internal.step.Merge;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.lookup.Matches;
import io.github.camelvertica.lookup.OnMiss;
import io.github.camelvertica.lookup.internal.plan.Lookup;
import io.github.camelvertica.lookup.internal.plan.LookupPlan;
import io.github.camelvertica.lookup.internal.plan.LookupResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a document and its result into results, by {@code matches}, {@code onMiss} and the merge options. */
final class Enrichment {
    private record MissRow(Columns columns, Row row) {}

    private final Lookup lookup;
    private final OnMiss onMiss;
    private final Map<String, Object> defaults;
    private final Merge merge;
    private final RowMapping mapping;
    private volatile @Nullable MissRow missRow;

    Enrichment(Lookup lookup, OnMiss onMiss, Map<String, Object> defaults, Merge merge, RowMapping mapping) {
        this.lookup = lookup;
        this.onMiss = onMiss;
        this.defaults = defaults;
        this.merge = merge;
        this.mapping = mapping;
    }

    /** Whether one document's result is a list of outputs, which are joined to those of the others. */
    boolean givesLists() {
        return lookup.matches() == Matches.all && (!merge.keepsResultApart() || merge.header() != null);
    }

    boolean drops(LookupResult result) {
        return onMiss == OnMiss.drop
                && result.failure() == null
                && result.rows().isEmpty();
    }

    /**
     * The body, or the header, that one document gets.
     *
     * @throws StepException if this document fails
     */
    @Nullable
    Object resultOf(Document document, LookupResult result, LookupPlan plan) {
        List<Row> rows = checked(result, plan);
        boolean miss = rows.isEmpty();
        Map<?, ?> input = document.fields();
        if (miss && defaults.isEmpty() && merge.keepsResultApart()) {
            return merge.apart(input, lookup.matches() == Matches.all ? new ArrayList<>() : null);
        } else if (miss) {
            rows = List.of(missRow(plan.columns));
        }
        Object enriched;
        if (lookup.matches() == Matches.all) {
            List<@Nullable Object> outputs = new ArrayList<>(rows.size());
            rows.forEach(row -> outputs.add(output(input, row, miss)));
            enriched = outputs;
        } else {
            enriched = output(input, rows.get(0), miss);
        }
        return merge.keepsResultApart() ? merge.apart(input, enriched) : enriched;
    }

    private @Nullable Object output(Map<?, ?> input, Row shared, boolean miss) {
        Row row = mapping.parsed(shared.copyAsRead());
        if (lookup.singleValue()) {
            return mapping.value(row);
        }
        return mapping.result(
                merge.keepsResultApart() ? row : miss ? merge.mergeMiss(input, row) : merge.merge(input, row));
    }

    private List<Row> checked(LookupResult result, LookupPlan plan) {
        if (result.failure() != null) {
            throw result.failure();
        } else if (result.rows().isEmpty() && onMiss == OnMiss.fail) {
            throw new NoMatchException(
                    "No row of " + lookup.table() + " matches" + placeholders(plan) + ".",
                    "Add the row, or set onMiss=passThrough or onMiss=drop.");
        } else if (result.rows().size() > 1 && lookup.matches() == Matches.one) {
            throw new MultipleMatchesException(
                    "Several rows of " + lookup.table() + " match" + placeholders(plan) + ".",
                    "Narrow the condition, or set matches=all, or matches=first with orderBy.");
        }
        return result.rows();
    }

    private static String placeholders(LookupPlan plan) {
        return plan.placeholders.stream()
                .map(placeholder -> " " + placeholder.text())
                .distinct()
                .collect(joining(","));
    }

    /**
     * The row that stands in for a miss.
     *
     * @throws IllegalArgumentException if a default names no output, or is not of its type
     */
    Row missRow(Columns columns) {
        MissRow known = missRow;
        if (known == null || !known.columns().equals(columns)) {
            @Nullable Object[] values = new Object[columns.size()];
            defaults.forEach((field, text) -> {
                int position = lookup.singleValue() ? 0 : positionOf(field, columns);
                values[position] = typed(field, text, columns.types().get(position));
            });
            known = new MissRow(columns, new Row(columns, values));
            missRow = known;
        }
        return known.row();
    }

    private static int positionOf(String field, Columns columns) {
        int position = columns.indexIgnoringCase(field);
        if (position < 0) {
            throw new IllegalArgumentException(
                    "default." + field + " names no output. The outputs are " + columns.names() + ".");
        }
        return position;
    }

    private static @Nullable Object typed(String field, Object text, SqlType type) {
        try {
            return Value.toWrite(type, text).toResult();
        } catch (ConversionException e) {
            throw new IllegalArgumentException("default." + field + " " + e.getMessage() + ".", e);
        }
    }
}
