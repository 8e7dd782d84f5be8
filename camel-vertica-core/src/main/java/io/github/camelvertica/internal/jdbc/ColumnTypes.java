package io.github.camelvertica.internal.jdbc;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Types the slots of a statement where the driver cannot. A slot takes the type of the column that it is compared with,
 * assigned to or inserted into, if both stand alone and no alias could hide that column.
 */
final class ColumnTypes {
    private static final String[] BEFORE_OPERAND = {"(", ",", "WHERE", "AND", "OR", "NOT", "ON", "WHEN", "SET", "HAVING"
    };
    private static final String[] COMPARISON = {"=", "<", ">", "!"};

    private final List<Token> code;
    private final Map<String, SqlType> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private Columns inserted = Columns.NONE;

    private ColumnTypes(List<Token> code) {
        this.code = code;
    }

    /** One for each slot; {@link SqlType#ANY} where no column decides. */
    static List<SqlType> of(SqlTemplate template, Session session) throws SQLException {
        ColumnTypes types = new ColumnTypes(
                SqlText.scan(template.with(slot -> " $slot "), session.dialect().lexicon())
                        .code());
        if (!template.slots().isEmpty()) {
            types.readTables(session);
        }
        return IntStream.range(0, types.code.size())
                .filter(i -> types.at(i).type() == Token.Type.PLACEHOLDER)
                .mapToObj(types::typeAt)
                .toList();
    }

    private void readTables(Session session) throws SQLException {
        boolean derived = false;
        for (int i = 0; i < code.size(); i++) {
            if (!at(i).isAny("FROM", "JOIN", "UPDATE", "INTO", "USING")
                    || at(i + 1).is("SET")) {
                continue;
            }
            int end = endOfName(i + 1);
            derived |= end == i + 1 || at(end).is(",") || at(end + 1).is(",") || (at(end).is("(") && !at(i).is("INTO"));
            Columns columns = end == i + 1 ? Columns.NONE : columnsOf(textOf(i + 1, end), session);
            for (int column = 0; column < columns.size(); column++) {
                byName.merge(
                        columns.names().get(column),
                        columns.types().get(column),
                        (one, other) -> one.equals(other) ? one : SqlType.ANY);
            }
            inserted = i == 1 && at(0).is("INSERT") ? columns : inserted;
        }
        if (derived || at(0).is("WITH")) {
            byName.clear();
        }
    }

    /** None if it is no table, as in {@code EXTRACT(YEAR FROM day)}. The statement itself reports a wrong one. */
    private static Columns columnsOf(String table, Session session) throws SQLException {
        try {
            return session.columnsOf("SELECT * FROM " + table);
        } catch (SQLException e) {
            if (session.dialect().classify(e).blamesSql()) {
                return Columns.NONE;
            }
            throw e;
        }
    }

    private SqlType typeAt(int slot) {
        if (endsOperand(slot + 1)) {
            int open = openingOf(slot);
            if (at(slot - 1).isAny("(", ",") && at(slot + 1).isAny(",", ")") && open > 0) {
                return at(open - 1).is("IN") ? columnBefore(open - 1) : insertedAt(slot, open);
            } else if (at(slot - 1).is("BETWEEN")) {
                return columnBefore(slot - 1);
            } else if (at(slot - 1).is("AND") && at(slot - 3).is("BETWEEN")) {
                return columnBefore(slot - 3);
            } else if (at(slot - 1).isAny(COMPARISON)) {
                int operator = slot - 1;
                while (at(operator - 1).isAny(COMPARISON)) {
                    operator--;
                }
                return columnBefore(operator);
            }
        }
        int column = slot + 1;
        while (at(column).isAny(COMPARISON)) {
            column++;
        }
        column += at(column).is("BETWEEN") ? 1 : 0;
        int end = endOfName(column);
        boolean compared = column > slot + 1 && end > column && at(slot - 1).isAny(BEFORE_OPERAND) && endsOperand(end);
        return compared ? named(at(end - 1)) : SqlType.ANY;
    }

    private SqlType columnBefore(int operator) {
        int last = at(operator - 1).is("NOT") ? operator - 2 : operator - 1;
        int first = last;
        while (at(first - 1).is(".")) {
            first -= 2;
        }
        return at(first - 1).isAny(BEFORE_OPERAND)
                        && last - first <= 2
                        && !byName.containsKey(last > first ? at(first).name() : "")
                ? named(at(last))
                : SqlType.ANY;
    }

    /** For an item of a row of {@code INSERT INTO table [(columns)] VALUES}, or of a MERGE's INSERT. */
    private SqlType insertedAt(int slot, int open) {
        int values = open - 1;
        while (at(values).is(",") && at(values - 1).is(")")) {
            values = openingOf(values - 1) - 1;
        }
        if (!at(values).is("VALUES")) {
            return SqlType.ANY;
        }
        int position = (int) IntStream.range(open + 1, slot)
                .filter(i -> at(i).is(",") && openingOf(i) == open)
                .count();
        if (at(values - 1).is(")")) {
            return named(at(openingOf(values - 1) + 1 + 2 * position));
        }
        return values == endOfName(2) && position < inserted.size()
                ? inserted.types().get(position)
                : SqlType.ANY;
    }

    private SqlType named(Token column) {
        SqlType type = column.isName() ? byName.getOrDefault(column.name(), SqlType.ANY) : SqlType.ANY;
        return type.kind() == Kind.ANY ? SqlType.ANY : type;
    }

    /** The innermost bracket that is open before this token, or -1. */
    private int openingOf(int index) {
        int depth = 0;
        int open = index - 1;
        while (open >= 0 && !(depth == 0 && at(open).is("("))) {
            depth += at(open).is(")") ? 1 : at(open).is("(") ? -1 : 0;
            open--;
        }
        return open;
    }

    private boolean endsOperand(int index) {
        return at(index).isAny("", ")", ",")
                || (at(index).type() == Token.Type.WORD && !at(index).isAny("DIV", "COLLATE"));
    }

    private int endOfName(int start) {
        int end = start;
        while (at(end).isName() && at(end + 1).is(".")) {
            end += 2;
        }
        return at(end).isName() ? end + 1 : start;
    }

    private String textOf(int from, int to) {
        return code.subList(from, to).stream().map(Token::text).collect(joining());
    }

    private Token at(int index) {
        return index >= 0 && index < code.size() ? code.get(index) : Token.NONE;
    }
}
