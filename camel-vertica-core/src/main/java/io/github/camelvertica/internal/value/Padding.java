package io.github.camelvertica.internal.value;

/** What editors and spreadsheets put around a text: spaces of every kind, and a file's byte-order mark. */
public final class Padding {
    public static final char BYTE_ORDER_MARK = '\ufeff';

    private Padding() {}

    public static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && pads(text.charAt(start))) {
            start++;
        }
        while (start < end && pads(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** A file's text, which keeps the mark if it was decoded as plain UTF-8. */
    public static String withoutMark(String text) {
        return !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
    }

    private static boolean pads(char c) {
        return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK);
    }
}
