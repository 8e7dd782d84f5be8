package io.github.camelvertica.internal.sql;

import io.github.camelvertica.jdbc.StatementException;

/** Explains the placeholders of camel-sql that are not ours, where the database would only report a syntax error. */
final class CamelSqlSyntax {
    private CamelSqlSyntax() {}

    /** @throws StatementException if one starts at this token */
    static void refuse(SqlText sql, int index) {
        Token token = sql.tokens().get(index);
        if (token.is("#") && hasNoOperand(sql, index)) {
            throw new StatementException(
                    "The SQL has a '#', camel-sql's placeholder by position, which nothing would fill.",
                    "Name the value: $field for a field of the body, or :#name for a header.");
        } else if (token.text().equals(":#in")
                && at(sql, index + 1).is(":")
                && at(sql, index + 2).type() == Token.Type.WORD) {
            String name = at(sql, index + 2).text();
            throw new StatementException(
                    ":#in:" + name + " is camel-sql's.",
                    "Here any list inside IN expands, so write IN (:#" + name + ") for a header, or IN ($" + name
                            + ") for a field of the body.");
        }
    }

    /** To a database it is an operator, or starts a name or a column's position, so something belongs after it. */
    private static boolean hasNoOperand(SqlText sql, int index) {
        return !at(sql, index + 1).isName()
                && !sql.before(index).isAny(".", "OPERATOR")
                && sql.after(index)
                        .isAny(
                                "",
                                ",",
                                ")",
                                ";",
                                "::",
                                "AND",
                                "OR",
                                "AS",
                                "FROM",
                                "WHERE",
                                "GROUP",
                                "ORDER",
                                "LIMIT",
                                "OFFSET",
                                "RETURNING",
                                "THEN",
                                "ELSE",
                                "END",
                                "IS");
    }

    private static Token at(SqlText sql, int index) {
        return index < sql.tokens().size() ? sql.tokens().get(index) : Token.NONE;
    }
}
