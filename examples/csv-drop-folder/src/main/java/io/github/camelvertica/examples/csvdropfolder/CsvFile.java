package io.github.camelvertica.examples.csvdropfolder;

import static com.fasterxml.jackson.dataformat.csv.CsvParser.Feature.EMPTY_STRING_AS_NULL;
import static com.fasterxml.jackson.dataformat.csv.CsvParser.Feature.TRIM_SPACES;
import static com.fasterxml.jackson.dataformat.csv.CsvParser.Feature.WRAP_AS_ARRAY;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.camelvertica.document.DocumentException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV file with a header, read one row at a time. */
final class CsvFile implements Closeable {
    /** Numbered as in a spreadsheet, where the first is 1. */
    record Row(long number, List<@Nullable String> cells) {}

    private static final CsvMapper CSV = CsvMapper.builder()
            .enable(WRAP_AS_ARRAY, TRIM_SPACES, EMPTY_STRING_AS_NULL)
            .build();

    private final MappingIterator<String[]> records;
    private List<String> header = List.of();
    private long rowsRead;

    CsvFile(File file, char separator) throws IOException {
        records = CSV.readerFor(String[].class)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                .readValues(file);
    }

    /** The rows after the header, which must name exactly these columns, in any order and letter case. */
    Stream<Row> rows(List<String> columns) {
        Row first = next();
        header = first == null
                ? List.of()
                : first.cells().stream()
                        .map(name -> Objects.toString(name, "").toLowerCase(Locale.ROOT))
                        .toList();
        // A separator at the end of each line makes a column with no name.
        if (header.stream().filter(name -> !name.isEmpty()).count() != columns.size() || !header.containsAll(columns)) {
            throw new DocumentException(
                    "The first row must name the columns " + columns + ", but has " + header + ".",
                    "Correct it, or set the separator that the file uses.");
        }
        return Stream.generate(this::next).takeWhile(Objects::nonNull);
    }

    /** @throws DocumentException if a cell is missing or extra, since the others may then be in the wrong columns */
    Map<String, @Nullable String> document(Row row) {
        if (row.cells().size() != header.size()) {
            throw misaligned("The row has " + row.cells().size() + " cells, and the header has " + header.size() + ".");
        }
        Map<String, @Nullable String> document = new LinkedHashMap<>();
        for (int i = 0; i < header.size(); i++) {
            if (!header.get(i).isEmpty()) {
                document.put(header.get(i), row.cells().get(i));
            } else if (row.cells().get(i) != null) {
                throw misaligned("Cell " + (i + 1) + " has a value, and its column has no name.");
            }
        }
        return document;
    }

    private static DocumentException misaligned(String reason) {
        return new DocumentException(reason, "Give each column a cell, and quote a value that contains the separator.");
    }

    /** Skips the rows that have no value, which spreadsheets leave behind. */
    private @Nullable Row next() {
        try {
            while (records.hasNextValue()) {
                Row row = new Row(rowsRead + 1, Arrays.asList(records.nextValue()));
                rowsRead++;
                if (row.cells().stream().anyMatch(Objects::nonNull)) {
                    return row;
                }
            }
            return null;
        } catch (IOException e) {
            throw new DocumentException(
                    "The file cannot be read past row " + rowsRead + ": " + e.getMessage(),
                    "Save it as CSV in UTF-8, with every quote closed.",
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
