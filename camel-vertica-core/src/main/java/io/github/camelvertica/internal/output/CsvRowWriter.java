package io.github.camelvertica.internal.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Padding;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes CSV under a header line. Null is an empty cell, empty text is {@code ""}, and a list or a map is JSON. */
final class CsvRowWriter implements RowWriter {
    private final CsvWriter csv;
    private final @Nullable String[] cells;

    /** A column in which a load takes empty text for null, or -1. It keeps a row of only nulls from being an empty line. */
    private final int blankIsNull;

    /** Quotes more than the format needs, since a load guesses the separator, and passes over a line of only spaces. */
    private record Quotes(boolean oneColumn) implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            boolean guessedFrom = line == 1 || oneColumn;
            return Padding.strip(value).length() < value.length()
                    || (guessedFrom && value.chars().anyMatch(c -> c == ';' || c == '|' || c == '\t'));
        }
    }

    CsvRowWriter(Columns columns, OutputStream out) {
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quotes(columns.size() == 1))
                .build(out);
        cells = new String[columns.size()];
        blankIsNull = IntStream.range(0, cells.length)
                .filter(i -> !Conversions.keepsSpaces(columns.types().get(i).kind()))
                .findFirst()
                .orElse(-1);
        if (cells.length > 0) {
            csv.writeRecord(columns.names());
        }
    }

    @Override
    public void write(Row row) throws IOException {
        boolean any = false;
        for (int i = 0; i < cells.length; i++) {
            Object value = row.valueAt(i);
            any |= value != null;
            cells[i] = value == null
                    ? null
                    : isNested(row.columns().types().get(i), value)
                            ? JsonRowWriter.textOf(row, i)
                            : PlainText.of(value);
        }
        if (!any && blankIsNull >= 0) {
            cells[blankIsNull] = "";
        }
        csv.writeRecord(cells);
    }

    private static boolean isNested(SqlType type, Object value) {
        return !type.kind().isPlain() && (value instanceof Map || value instanceof List);
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}
