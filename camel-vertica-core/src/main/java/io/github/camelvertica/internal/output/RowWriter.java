package io.github.camelvertica.internal.output;

import io.github.camelvertica.document.OutputFormat;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes rows as text in UTF-8. Closing it writes what it still holds, and closes the stream. */
public interface RowWriter extends Closeable {
    static RowWriter open(OutputFormat format, Columns columns, OutputStream out) throws IOException {
        return switch (format) {
            case csv -> new CsvRowWriter(columns, out);
            case jsonl -> new JsonRowWriter(out);
        };
    }

    void write(Row row) throws IOException;
}
