package io.github.camelvertica.internal.input;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.support.Causes;
import java.nio.charset.CharacterCodingException;

/** Says why CSV text could not be read. The library's messages may quote the text, so they are not kept. */
final class CsvErrors {
    private CsvErrors() {}

    /** @param line where the row that was being read begins */
    static DocumentException of(Exception e, long line) {
        Throwable cause = Causes.rootOf(e);
        if (cause instanceof DocumentException ours) {
            return ours;
        } else if (cause instanceof CharacterCodingException) {
            return notUnicode();
        } else if (!(cause instanceof CsvParseException)) {
            return Text.unreadable(e);
        }
        String message = String.valueOf(cause.getMessage());
        String problem = message.contains("buffer size")
                ? "a cell of more than 16 million characters, or a quote that is never closed,"
                : message.contains("closing quote") ? "text after a closing quote" : "a quote that is never closed";
        return new DocumentException(
                "The CSV has " + problem + " in the row on line " + line + ".",
                "Put a cell that has a quote in quotes, and write that quote twice.");
    }

    static DocumentException notUnicode() {
        return new DocumentException(
                "The CSV is not UTF-8, nor UTF-16 with a byte-order mark.",
                "Save it as UTF-8, or name its charset on the file endpoint or in convertBodyTo(String.class, charset).");
    }

    static DocumentException notAHeader(long line, String why) {
        return new DocumentException(
                "Line " + line + " of the CSV does not seem to be its header: " + why + ".",
                "Remove any title above the header, and name every column. If the header is right, set csvSeparator.");
    }
}
