package io.github.camelvertica.testkit.vertica;

import java.math.BigDecimal;
import java.util.List;

/** Writes tokens as PostgreSQL's SQL: names, parameters, literals, casts and operators. */
final class Expressions {
    private final StringBuilder sql = new StringBuilder();
    private int parameters;
    private int brackets;

    private Expressions() {}

    static String render(List<Token> tokens) {
        Expressions expressions = new Expressions();
        expressions.write(tokens);
        return expressions.sql.toString().strip();
    }

    private void write(List<Token> tokens) {
        for (Cursor in = new Cursor(tokens); in.hasNext(); sql.append(' ')) {
            if (in.skip("::")) {
                boolean fromArray = in.peek(-2).is("[");
                String type = TypeNames.read(in);
                sql.append("::").append(firstStep(type, fromArray)).append(secondStep(type));
            } else if (in.skip("CAST", "(")) {
                writeCast(new Cursor(in.peek(-1).inside()));
            } else if (in.skip("NVL", "(") || in.skip("IFNULL", "(")) {
                sql.append("coalesce");
                write(in.peek(-1));
            } else if (atNamespace(in)) {
                // An Eon namespace is here the first part of its schemas' names, which is how the catalog shows it.
                sql.append(Names.quote(Names.fold(in.next()) + in.next().text() + Names.fold(in.next())));
            } else if (atNegativeDecimal(in)) {
                // As an operator, the sign would lose the precision and scale.
                sql.append(number(in.next().text() + in.next().upper()));
            } else {
                write(in.next());
            }
        }
    }

    /** Only names that start with {@code ns_}, since nothing here tells a namespace from a schema or a database. */
    private static boolean atNamespace(Cursor in) {
        return in.peek().isName()
                && in.peek().name().startsWith("ns_")
                && in.peek(1).is(".");
    }

    private static boolean atNegativeDecimal(Cursor in) {
        return in.at("-")
                && in.peek(-1).is("", ",", "SELECT")
                && in.peek(1).text().matches("\\d+\\.\\d*");
    }

    private void writeCast(Cursor in) {
        sql.append("CAST(");
        write(in.until("AS"));
        boolean fromArray = in.peek(-1).is("[");
        in.expect("AS");
        String type = TypeNames.read(in);
        sql.append(" AS ").append(firstStep(type, fromArray));
        write(in.rest());
        sql.append(')').append(secondStep(type));
    }

    /** Text on its way to an array has its brackets changed first. */
    private static String firstStep(String type, boolean fromArray) {
        return type.endsWith("[]") && !fromArray ? "stand_in.array_text(1)" : type;
    }

    private static String secondStep(String type) {
        return type.endsWith("[]") ? "::" + type : "";
    }

    private void write(Token token) {
        switch (token.kind()) {
            case GROUP -> {
                sql.append(token.text());
                brackets += token.is("[") ? 1 : 0;
                write(token.inside());
                brackets -= token.is("[") ? 1 : 0;
                sql.append(token.is("(") ? ')' : ']');
            }
            case WORD, QUOTED_NAME -> sql.append(Names.toPostgres(token));
            // Every integer has 64 bits, and PostgreSQL compares no arrays of different widths.
            case NUMBER ->
                sql.append(number(token.upper()))
                        .append(brackets > 0 && token.text().matches("\\d{1,18}") ? "::int8" : "");
            case STRING -> sql.append(string(token.text()));
            case SYMBOL -> sql.append(symbol(token.text()));
            case TRANSLATED -> sql.append(token.text());
        }
    }

    private String symbol(String symbol) {
        return switch (symbol) {
            case "?" -> "$" + ++parameters;
            case "<=>" -> "IS NOT DISTINCT FROM";
            default -> symbol;
        };
    }

    private static String string(String literal) {
        boolean hex = Character.toUpperCase(literal.charAt(0)) == 'X';
        return hex ? "stand_in.hex_to_binary(" + literal.substring(1) + ")" : literal;
    }

    /** A literal with an exponent is a FLOAT, and a decimal or a huge one has the precision and scale that it shows. */
    private static String number(String literal) {
        if (literal.startsWith("0X") || literal.matches("\\d{1,19}")) {
            return literal;
        } else if (literal.contains("E")) {
            return literal + "::float8";
        }
        BigDecimal value = new BigDecimal(literal);
        return "'" + literal + "'::numeric(" + Math.max(value.precision(), value.scale() + 1) + "," + value.scale()
                + ")";
    }
}
