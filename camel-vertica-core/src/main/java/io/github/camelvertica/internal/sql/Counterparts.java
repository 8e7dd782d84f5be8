package io.github.camelvertica.internal.sql;

import io.github.camelvertica.internal.sql.Code.Range;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what gives each placeholder of a statement its type: the expression that it is compared with, the column that it
 * is written to, the cast that it stands in, or the other values of its COALESCE or CASE.
 */
public final class Counterparts {

    private static final Set<String> COMPARISONS = Set.of("=", "==", "<", ">", "<=", ">=", "<>", "!=", "<=>");
    private static final String[] SAME_TYPE_FUNCTIONS = {"COALESCE", "NVL", "IFNULL", "NULLIF", "GREATEST", "LEAST"};
    private static final String[] BETWEEN_OPERANDS = {
        "",
        ",",
        ";",
        "AND",
        "OR",
        "NOT",
        "IS",
        "IN",
        "BETWEEN",
        "WHEN",
        "THEN",
        "ELSE",
        "AS",
        "ASC",
        "DESC",
        "SELECT",
        "DISTINCT",
        "FROM",
        "JOIN",
        "INNER",
        "FULL",
        "CROSS",
        "ON",
        "SET",
        "WHERE",
        "GROUP",
        "HAVING",
        "QUALIFY",
        "WINDOW",
        "ORDER",
        "BY",
        "LIMIT",
        "OFFSET",
        "UNION",
        "INTERSECT",
        "EXCEPT",
        "MINUS",
        "RETURNING"
    };

    private final Code code;
    private final Scopes scopes;

    private Counterparts(Code code) {
        this.code = code;
        scopes = new Scopes(code);
    }

    /** For each slot, the probes to try in turn; none if nothing gives it a type. */
    public static List<List<Probe>> of(SqlTemplate template, Lexicon lexicon) {
        Code code = new Code(SqlText.scan(template.with(slot -> " $slot "), lexicon));
        Counterparts counterparts = new Counterparts(code);
        return IntStream.range(0, code.size())
                .filter(i -> code.at(i).type() == Token.Type.PLACEHOLDER)
                .mapToObj(i -> counterparts.probesFor(new Range(i, i + 1)))
                .toList();
    }

    /** @param value a placeholder, or an expression around it that has its type */
    private List<Probe> probesFor(Range value) {
        int before = value.from() - 1;
        int open = code.opening(value.from());
        if (!startsOperand(value.from()) || !endsOperand(value.to())) {
            return List.of();
        }
        Range other = comparedWith(value);
        if (other != null) {
            return isAssigned(other) ? inTarget(code.text(other), other.from(), 0) : describing(other);
        } else if (code.at(open).is("CASE")) {
            return code.at(before).isAny("THEN", "ELSE") && !code.at(value.to()).is("IS")
                    ? asPartOf(code.group(open))
                    : List.of();
        } else if (code.at(open - 1).is("CAST") && before == open) {
            return List.of(
                    scopes.withoutTables(new Range(open - 1, code.group(open).to())));
        } else if (code.at(open).is("(")
                && code.at(before).isAny("(", ",")
                && code.at(value.to()).isAny(",", ")")
                && scopes.statementAround(value.from()).size() == 0) {
            return asItem(open, code.items(code.inside(open)).indexOf(value));
        }
        return asSelected(value);
    }

    private @Nullable Range comparedWith(Range value) {
        int before = value.from() - 1;
        int open = code.opening(value.from());
        if (isComparison(before)) {
            return operandBefore(operatorAt(before).from());
        } else if (code.at(before).is("BETWEEN")) {
            return operandBefore(before);
        } else if (code.at(before).is("AND")
                && code.at(operandBefore(before).from() - 1).is("BETWEEN")) {
            return operandBefore(operandBefore(before).from() - 1);
        } else if (code.at(before).is("FROM") && code.at(before - 1).is("DISTINCT")) {
            return operandBefore(code.at(before - 2).is("NOT") ? before - 3 : before - 2);
        } else if (code.at(before).is("WHEN")
                && code.at(value.to()).is("THEN")
                && code.at(open).is("CASE")) {
            return operandAfter(open);
        }
        int after = code.at(value.to()).is("NOT") ? value.to() + 1 : value.to();
        if (code.at(after).is("IN") && code.at(after + 1).is("(")) {
            return code.at(after + 2).isAny("SELECT", "WITH") ? code.group(after + 1) : operandAfter(after + 1);
        }
        return isComparison(after)
                ? operandAfter(operatorAt(after).to() - 1)
                : code.at(after).is("BETWEEN") ? operandAfter(after) : null;
    }

    /** For a whole item in brackets: of an IN, a row or a function. */
    private List<Probe> asItem(int open, int position) {
        Range group = code.group(open);
        Token head = code.at(open - 1);
        int values = open - 1;
        while (code.at(values).is(",") && code.at(values - 1).is(")")) {
            values = code.opening(values - 1) - 1;
        }
        if (head.is("IN")) {
            return describing(operandBefore(open - 1));
        } else if (code.at(values).is("VALUES")) {
            return inserted(values, position);
        } else if (head.isAny(SAME_TYPE_FUNCTIONS) || (head.isAny("IF", "IFF") && position > 0)) {
            return asPartOf(new Range(open - 1, group.to()));
        } else if (!startsOperand(open)) {
            return List.of();
        } else if (code.items(code.inside(open)).size() == 1) {
            return probesFor(group);
        }
        int list = code.opening(open);
        Range row = code.at(list - 1).is("IN") ? operandBefore(list - 1) : comparedWith(group);
        List<Range> items =
                row != null && code.at(row.from()).is("(") ? code.items(code.inside(row.from())) : List.of();
        return position < items.size() ? describing(items.get(position)) : List.of();
    }

    /** In {@code SET price = COALESCE($price, 0)}, the column says more than the zero does. */
    private List<Probe> asPartOf(Range expression) {
        List<Probe> outer = probesFor(expression);
        return outer.isEmpty() ? describing(expression) : outer;
    }

    /** For a whole item of the select list in {@code INSERT INTO table SELECT}. */
    private List<Probe> asSelected(Range value) {
        Range query = scopes.statementAround(value.from());
        if (!code.at(query.from()).is("SELECT") || query.from() == 0) {
            return List.of();
        }
        List<Range> items =
                code.items(new Range(query.from() + 1, code.find(query, i -> code.isKeyword(i, "FROM", "WHERE"))));
        boolean counted = items.contains(value)
                && items.stream().noneMatch(item -> code.at(item.to() - 1).is("*"));
        return counted ? inserted(query.from(), items.indexOf(value)) : List.of();
    }

    /** @param rows where the VALUES or SELECT is, which may follow an INSERT's table or columns */
    private List<Probe> inserted(int rows, int position) {
        int columns = code.at(rows - 1).is(")") ? code.opening(rows - 1) : rows;
        if (columns < 1
                || code.opening(columns - 1) != code.opening(rows)
                || code.at(columns - 1).is("(")) {
            return List.of();
        }
        Token verb = code.at(scopes.statementAround(columns - 1).from());
        boolean inserts = verb.is("MERGE")
                ? code.at(columns - 1).is("INSERT")
                : verb.is("INSERT")
                        && scopes.targetAt(columns - 1).to() == columns
                        && !code.has(
                                scopes.targetAt(columns - 1), token -> token.isAny("PARTITION", "BY", "AS", "REPLACE"));
        if (!inserts) {
            return List.of();
        } else if (columns == rows) {
            return inTarget("*", columns - 1, position);
        }
        List<Range> names = code.items(code.inside(columns));
        return position < names.size() ? inTarget(code.text(names.get(position)), columns - 1, 0) : List.of();
    }

    private boolean isAssigned(Range operand) {
        return code.at(operand.from() - 1).isAny("SET", ",")
                && code.at(scopes.statementAround(operand.from()).from()).isAny("UPDATE", "MERGE");
    }

    private List<Probe> inTarget(String expression, int place, int column) {
        return List.of(scopes.probe(expression, code.text(scopes.targetAt(place)), place, column));
    }

    /** None for an expression that is made of placeholders, for which a database would guess. */
    private List<Probe> describing(Range expression) {
        boolean guessed = code.has(expression, token -> token.type() == Token.Type.PLACEHOLDER)
                && !code.has(expression, Token::isName);
        return expression.size() <= 0 || guessed ? List.of() : scopes.probesFor(expression);
    }

    private Range operandBefore(int operator) {
        int to = code.at(operator - 1).is("NOT") ? operator - 1 : operator;
        int from = to;
        while (!startsOperand(from)) {
            // Over a whole bracket or CASE, if one ends here.
            from = code.opening(from - 1) == code.opening(operator) ? from - 1 : code.opening(from - 1);
        }
        return new Range(from, to);
    }

    private Range operandAfter(int operator) {
        int from = operator + 1;
        return new Range(
                from, code.find(new Range(from, code.inside(code.opening(from)).to()), this::separates));
    }

    private boolean startsOperand(int at) {
        return at <= 0 || code.opening(at) == at - 1 || separates(at - 1);
    }

    private boolean endsOperand(int at) {
        return at >= code.inside(code.opening(at)).to() || separates(at);
    }

    private boolean separates(int at) {
        return code.isKeyword(at, BETWEEN_OPERANDS)
                || isComparison(at)
                || (code.isKeyword(at, "LEFT", "RIGHT") && !code.at(at + 1).is("("));
    }

    private boolean isComparison(int at) {
        return isOperatorPart(at)
                && COMPARISONS.contains(code.text(operatorAt(at)))
                && !(code.at(at).is(">") && code.at(at - 1).is("-"));
    }

    /** The scanner gives an operator's characters one by one. */
    private Range operatorAt(int at) {
        int from = at;
        int to = at + 1;
        while (isOperatorPart(from - 1)) {
            from--;
        }
        while (isOperatorPart(to)) {
            to++;
        }
        return new Range(from, to);
    }

    private boolean isOperatorPart(int at) {
        return code.at(at).isAny("=", "<", ">", "!");
    }
}
