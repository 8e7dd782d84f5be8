package io.github.camelvertica.internal.input;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Padding;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.internal.value.SqlType;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of CSV under its header line, each as a {@link Document}. */
final class CsvText implements Text {
    /** A title has at most a few lines, so what follows it shows within this many. */
    private static final int ROWS_OF_A_TITLE = 10;

    private final CsvStart start;
    private final Envelope envelope;
    private final CsvCells row = new CsvCells();
    private final Iterator<CsvCells> rows;

    /** With null for a column that has no name, as a separator at the end of each line makes one. */
    private final List<@Nullable String> header = new ArrayList<>();

    private Columns columns = Columns.NONE;
    private long headerLine;
    private long index;

    private CsvText(CsvStart start, Envelope envelope) {
        this.start = start;
        this.envelope = envelope;
        rows = CsvReader.builder()
                .fieldSeparator(start.separator())
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .build(row, start.text())
                .iterator();
    }

    static CsvText open(Object body, CsvFormat format, Envelope envelope) {
        Closeable opened = null;
        try {
            InputStream bytes = Text.bytesOf(body);
            opened = body instanceof Reader reader ? reader : bytes;
            Reader characters = bytes != null
                    ? decode(bytes)
                    : body instanceof Reader reader ? reader : new StringReader(body.toString());
            CsvText text = new CsvText(CsvStart.read(characters, format), envelope);
            text.readHeader();
            return text;
        } catch (IOException | DocumentException e) {
            DocumentException failure = CsvErrors.of(e, 1);
            try (Closeable unused = opened) {
                throw failure;
            } catch (IOException suppressed) {
                throw failure;
            }
        }
    }

    /** A decoder of its own refuses bytes that a reader would replace. Spreadsheets save "Unicode text" as UTF-16. */
    private static Reader decode(InputStream stream) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(stream, 2);
        byte[] mark = bytes.readNBytes(2);
        bytes.unread(mark);
        boolean wide = Set.of("fffe", "feff").contains(HexFormat.of().formatHex(mark));
        return new InputStreamReader(bytes, (wide ? UTF_16 : UTF_8).newDecoder());
    }

    private void readHeader() {
        if (!hasNext()) {
            return;
        }
        rows.next();
        headerLine = row.line();
        if (row.seemsUnsplit()) {
            throw new DocumentException(
                    "The CSV's header does not have the csvSeparator, but has another.",
                    "Leave the option out, or set it to the file's separator.");
        } else if (row.anyPadded()) {
            // The file is laid out with spaces, as in "id, name".
            row.stripSpaces();
        }
        List<String> names = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String cell : row.cells()) {
            String name = cell == null ? "" : Padding.strip(cell);
            header.add(name.isEmpty() ? null : name);
            if (!name.isEmpty() && !seen.add(name)) {
                throw CsvErrors.notAHeader(headerLine, "cell " + header.size() + " repeats an earlier name");
            } else if (!name.isEmpty()) {
                names.add(name);
            }
        }
        columns = new Columns(names, Collections.nCopies(names.size(), SqlType.CELL));
    }

    /** Blank text is not, as with JSON. */
    @Override
    public boolean isMany() {
        return !header.isEmpty();
    }

    @Override
    public boolean hasNext() {
        try {
            return rows.hasNext();
        } catch (CsvParseException | UncheckedIOException e) {
            throw CsvErrors.of(e, row.line());
        }
    }

    @Override
    public Document next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        List<@Nullable String> cells = rows.next().cells();
        if (index < ROWS_OF_A_TITLE && start.isGuess() && (cells.size() > 1 || row.seemsUnsplit())) {
            throw CsvErrors.notAHeader(headerLine, "it has one cell, and line " + row.line() + " has a separator");
        } else if (cells.size() != header.size()) {
            return misaligned("The row has " + cells.size() + (cells.size() == 1 ? " cell" : " cells")
                    + ", and the header on line " + headerLine + " has " + header.size() + ".");
        } else if (cells.size() > 1 && cells.equals(header)) {
            return unreadable(
                    new DocumentException("The row repeats the header, as where files were joined.", "Remove it."));
        }
        @Nullable Object[] values = new Object[columns.size()];
        int next = 0;
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            if (header.get(i) != null) {
                values[next++] = cell;
            } else if (cell != null && !cell.isBlank()) {
                if (index == 0) {
                    throw CsvErrors.notAHeader(headerLine, "column " + (i + 1) + " has values and no name");
                }
                return misaligned("Cell " + (i + 1) + " has a value, and its column has no name.");
            }
        }
        Row fields = new Row(columns, values);
        return new Document(index++, row.line(), fields, envelope, fields, null);
    }

    /** The other cells may be in the wrong columns. */
    private Document misaligned(String reason) {
        return unreadable(new DocumentException(
                reason,
                "Give each column a cell, and quote a value that has the separator."
                        + (index == 0 ? " If a title is above the header, remove it." : "")));
    }

    /** Its source is CSV of the header and itself, so that it can be corrected and sent again. */
    private Document unreadable(DocumentException why) {
        StringWriter text = new StringWriter();
        CsvWriter.builder()
                .fieldSeparator(start.separator())
                .quoteStrategy(QuoteStrategies.EMPTY)
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(text)
                .writeRecord(header)
                .writeRecord(row.cells());
        return new Document(index++, row.line(), text.toString(), envelope, Map.of(), why);
    }

    @Override
    public void close() {
        try {
            start.text().close();
        } catch (IOException e) {
            throw CsvErrors.of(e, row.line());
        }
    }
}
