package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The code of a statement, read by position. Before its start and past its end there is {@link Token#NONE}. */
record Words(List<Token> code) {
    /** Any other function might read a table, and would not see the earlier rows of a statement that is shared. */
    private static final String[] HARMLESS = {
        "CAST",
        "COALESCE",
        "NULLIF",
        "LOWER",
        "UPPER",
        "TRIM",
        "ABS",
        "ROUND",
        "GREATEST",
        "LEAST",
        "NOW",
        "NEXTVAL",
        "CHAR",
        "VARCHAR",
        "NUMERIC",
        "DECIMAL",
        "AND",
        "OR",
        "NOT",
        "IN",
        "WHERE"
    };

    Words(SqlText text) {
        this(text.code());
    }

    Token at(int index) {
        return index >= 0 && index < code.size() ? code.get(index) : Token.NONE;
    }

    int size() {
        return code.size();
    }

    Words slice(int from, int to) {
        return new Words(code.subList(from, to));
    }

    /** The index after the dotted name that starts here; the same index if none does. */
    int endOfName(int start) {
        int end = start;
        while (at(end).isName() && at(end + 1).is(".")) {
            end += 2;
        }
        return at(end).isName() ? end + 1 : start;
    }

    Name name(int index) {
        return new Name(at(index).name(), at(index).type() == Token.Type.QUOTED_NAME);
    }

    /** The dotted name that starts here, which must be there. */
    TableName table(int start) {
        return new TableName(IntStream.iterate(start, i -> i < endOfName(start), i -> i + 2)
                .mapToObj(this::name)
                .toList());
    }

    /** The indexes of these keywords or symbols outside all brackets. */
    List<Integer> outermost(String... wanted) {
        List<Integer> found = new ArrayList<>();
        int depth = 0;
        for (int i = 0; i < size(); i++) {
            depth += at(i).nesting();
            if (depth == 0 && at(i).isAny(wanted)) {
                found.add(i);
            }
        }
        return found;
    }

    /** The parts between the {@link #outermost} separators. */
    List<Words> split(String separator) {
        List<Words> parts = new ArrayList<>();
        int start = 0;
        for (int end : outermost(separator)) {
            parts.add(slice(start, end));
            start = end + 1;
        }
        parts.add(slice(start, size()));
        return parts;
    }

    int placeholders() {
        return (int) code.stream()
                .filter(token -> token.type() == Token.Type.PLACEHOLDER)
                .count();
    }

    boolean isPlaceholder() {
        return size() == 1 && placeholders() == 1;
    }

    boolean callsOnlyHarmlessFunctions() {
        return IntStream.range(0, size())
                .noneMatch(
                        i -> at(i).is("(") && at(i - 1).isName() && !at(i - 1).isAny(HARMLESS));
    }
}
