package io.github.camelvertica.internal.input;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Padding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the cells of one row from the library. An empty cell is null, and {@code ""} is empty text. */
final class CsvCells extends AbstractBaseCsvCallbackHandler<CsvCells> {
    /** As many as a spreadsheet has, and more than any table. */
    private static final int MAX_CELLS = 16_384;

    private final List<@Nullable String> cells = new ArrayList<>();
    private boolean stripsSpaces;
    private boolean anyValue;
    private boolean anyPadded;
    private boolean firstIsQuoted;

    /** From now on, spaces around a cell that is not in quotes are no part of it. */
    void stripSpaces() {
        stripsSpaces = true;
    }

    @Override
    protected void handleBegin(long line) {
        cells.clear();
        anyValue = false;
        anyPadded = false;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        if (index == MAX_CELLS) {
            throw new DocumentException(
                    "The row on line " + line() + " of the CSV has more than " + MAX_CELLS + " cells.",
                    "Check its line ends.");
        }
        String cell = new String(buffer, offset, length);
        String bare = quoted ? cell : Padding.strip(cell);
        anyValue |= quoted || !bare.isEmpty();
        anyPadded |= bare.length() < length;
        firstIsQuoted = index == 0 ? quoted : firstIsQuoted;
        String kept = stripsSpaces ? bare : cell;
        cells.add(kept.isEmpty() && !quoted ? null : kept);
    }

    /** Null, which the library passes over, for the rows with no value that spreadsheets leave behind. */
    @Override
    protected @Nullable CsvCells buildRecord() {
        return anyValue ? this : null;
    }

    long line() {
        return getStartingLineNumber();
    }

    /** Valid until the next row is read. */
    List<@Nullable String> cells() {
        return cells;
    }

    boolean anyPadded() {
        return anyPadded;
    }

    /** Whether it is one cell that another separator would split. */
    boolean seemsUnsplit() {
        return cells.size() == 1
                && !firstIsQuoted
                && requireNonNull(cells.get(0)).chars().anyMatch(c -> CsvStart.SEPARATORS.indexOf(c) >= 0);
    }
}
