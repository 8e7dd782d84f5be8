package io.github.camelvertica.internal.input;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Padding;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The start of CSV text, which is read ahead to learn its separator.
 *
 * @param text the whole text from its start, without a byte-order mark
 * @param isGuess whether no option or header told the separator, since the header has one name
 */
record CsvStart(Reader text, char separator, boolean isGuess) {
    static final String SEPARATORS = ",;\t|";

    private static final int MAX_HEADER_CHARACTERS = 1 << 20;

    /** With this first line, a file tells a spreadsheet its separator. */
    private static final Pattern HINT = Pattern.compile("sep=(.)\\R?");

    static CsvStart read(Reader text, CsvFormat format) throws IOException {
        StringBuilder start = new StringBuilder();
        Set<Character> found = new LinkedHashSet<>();
        boolean quoted = false;
        boolean named = false;
        for (int next = text.read(); next >= 0; next = text.read()) {
            char c = (char) next;
            if (c == 0) {
                throw CsvErrors.notUnicode();
            } else if (start.length() == MAX_HEADER_CHARACTERS) {
                throw new DocumentException(
                        "The CSV's header has no end within " + MAX_HEADER_CHARACTERS + " characters.",
                        "Close every quote in it.");
            } else if (c == Padding.BYTE_ORDER_MARK && start.isEmpty()) {
                continue;
            }
            start.append(c);
            quoted ^= c == '"';
            if (!quoted && (c == '\n' || c == '\r')) {
                if (named) {
                    break;
                }
                found.clear();
            } else if (!quoted && SEPARATORS.indexOf(c) >= 0) {
                found.add(c);
            } else {
                named |= c != ' ';
            }
        }
        Matcher hint = HINT.matcher(start);
        Character given = format.separator();
        if (hint.matches()) {
            given = given == null ? hint.group(1).charAt(0) : given;
            found.clear();
            // The empty line that is left keeps the numbers of the others.
            start.delete(0, hint.end(1));
        }
        PushbackReader whole = new PushbackReader(text, start.length() + 1);
        whole.unread(start.toString().toCharArray());
        return new CsvStart(whole, choose(found, given), given == null && found.isEmpty());
    }

    private static char choose(Set<Character> found, @Nullable Character given) {
        if (given != null) {
            return given;
        } else if (found.size() > 1) {
            throw new DocumentException(
                    "The CSV's first line has "
                            + found.stream().map(CsvStart::nameOf).collect(joining(" and "))
                            + ", and either could be the separator.",
                    "Set csvSeparator. If the line is a title above the header, remove it.");
        }
        return found.isEmpty() ? ',' : found.iterator().next();
    }

    private static String nameOf(char separator) {
        return separator == '\t' ? "a tab" : "'" + separator + "'";
    }
}
