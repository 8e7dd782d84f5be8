package io.github.camelvertica.internal.sql;

import java.util.ArrayList;
import java.util.List;

/** The grammar of placeholders. Each method adds the steps that it reads and gives their end, or else its start. */
final class PlaceholderParser {
    private static final int MAX_INDEX_DIGITS = 9;

    private PlaceholderParser() {}

    static int read(String sql, int start, List<Object> steps) {
        if (sql.startsWith(":#", start)) {
            int end = readHeaderName(sql, start + 2, steps);
            return steps.isEmpty() ? start : end;
        } else if (!sql.startsWith("$", start)) {
            return start;
        }
        int end = readName(sql, start + 1, steps);
        for (int before = -1; end > before; ) {
            before = end;
            end = readStep(sql, end, steps);
        }
        return steps.isEmpty() ? start : end;
    }

    /** A header has no parts, so dots belong to its name, as in {@code kafka.KEY}. */
    private static int readHeaderName(String sql, int start, List<Object> steps) {
        if (sql.startsWith("['", start)) {
            return readQuoted(sql, start, steps);
        }
        List<Object> parts = new ArrayList<>();
        int end = readName(sql, start, parts);
        while (end > start && sql.startsWith(".", end) && readStep(sql, end, parts) > end) {
            end = readStep(sql, end, parts);
        }
        if (end > start) {
            steps.add(sql.substring(start, end));
        }
        return end;
    }

    private static int readStep(String sql, int start, List<Object> steps) {
        if (sql.startsWith(".", start)) {
            int end = readName(sql, start + 1, steps);
            return end > start + 1 ? end : start;
        } else if (sql.startsWith("['", start)) {
            return readQuoted(sql, start, steps);
        } else if (!sql.startsWith("[", start)) {
            return start;
        }
        int end = start + 1;
        while (end < sql.length() && end <= start + MAX_INDEX_DIGITS && SqlScanner.isDigit(sql.charAt(end))) {
            end++;
        }
        if (end == start + 1 || !sql.startsWith("]", end)) {
            return start;
        }
        steps.add(Integer.valueOf(sql.substring(start + 1, end)));
        return end + 1;
    }

    private static int readName(String sql, int start, List<Object> steps) {
        if (start >= sql.length() || !SqlScanner.isNameStart(sql.charAt(start))) {
            return start;
        }
        int end = start;
        while (end < sql.length() && SqlScanner.isNamePart(sql.charAt(end))) {
            end++;
        }
        steps.add(sql.substring(start, end));
        return end;
    }

    /** {@code ['name']}, in which a quote is doubled. */
    private static int readQuoted(String sql, int start, List<Object> steps) {
        int quote = sql.indexOf('\'', start + 2);
        while (quote >= 0 && sql.startsWith("''", quote)) {
            quote = sql.indexOf('\'', quote + 2);
        }
        if (quote < 0 || !sql.startsWith("]", quote + 1)) {
            return start;
        }
        steps.add(sql.substring(start + 2, quote).replace("''", "'"));
        return quote + 2;
    }
}
