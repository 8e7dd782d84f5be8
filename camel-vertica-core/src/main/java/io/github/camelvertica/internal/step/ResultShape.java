package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.NoMatchException;
import io.github.camelvertica.document.OnEmpty;
import io.github.camelvertica.document.OutputFormat;
import io.github.camelvertica.internal.output.RowMapping;
import io.github.camelvertica.internal.value.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a select, or of a statement's last query, become a result.
 *
 * @param single whether one row is due for each document, and not a list
 * @param chunkSize of a stream; 0 for single documents
 * @param onEmpty null for the default
 * @param format null unless the stream is one of text
 */
public record ResultShape(
        boolean single,
        boolean streams,
        int chunkSize,
        @Nullable OnEmpty onEmpty,
        Merge merge,
        RowMapping mapping,
        @Nullable OutputFormat format) {
    /** Adds what one document's rows give. For many documents, the outputs are the result. */
    public void addOutputs(Map<?, ?> input, List<Row> rows, List<@Nullable Object> outputs) {
        if (single && rows.size() > 1) {
            throw new MultipleMatchesException(
                    "The query gave several rows, and outputType=SelectOne takes one.",
                    "Narrow the condition, limit the query to one row, or use SelectList.");
        }
        Object inPlaceOfRows = rows.isEmpty() ? whenEmpty(input) : null;
        if (merge.keepsResultApart()) {
            List<?> results = mapping.changesRows()
                    ? rows.stream()
                            .map(row -> mapping.result(mapping.parsed(row)))
                            .collect(Collectors.toCollection(ArrayList::new))
                    : rows;
            if (merge.header() != null && !single) {
                outputs.addAll(results);
            } else {
                outputs.add(merge.apart(input, single ? first(results) : results));
            }
        } else if (inPlaceOfRows != null) {
            outputs.add(inPlaceOfRows);
        } else { // All or none, since a row that fails takes its document out of the result.
            outputs.addAll(rows.stream().map(row -> output(input, row)).toList());
        }
    }

    /** The result that a row makes with its input. */
    Object output(Map<?, ?> input, Row row) {
        return mapping.result(merge.merge(input, mapping.parsed(row)));
    }

    /** The document that stands in for no rows, if any. A bean could not be told from a row, so by default none does. */
    @Nullable
    Object whenEmpty(Map<?, ?> input) {
        if (onEmpty == OnEmpty.fail) {
            throw new NoMatchException(
                    "The query gave no rows.", "Set onEmpty=original or onEmpty=empty if that is expected.");
        }
        if (input.isEmpty() || onEmpty == OnEmpty.empty) {
            return null;
        } else if (onEmpty == OnEmpty.original) {
            return merge.keepsResultApart() && mapping.givesBeans() ? null : mapping.result(Row.copyOf(input));
        }
        return streams || merge.dropsInput() || mapping.givesBeans() ? null : Row.standInFor(input);
    }

    /** The body or header that the outputs of all documents make. */
    public @Nullable Object result(List<@Nullable Object> outputs, boolean many) {
        boolean one = single || (merge.keepsResultApart() && merge.header() == null);
        return one && !many ? first(outputs) : outputs;
    }

    private static @Nullable Object first(List<?> items) {
        return items.isEmpty() ? null : items.get(0);
    }
}
