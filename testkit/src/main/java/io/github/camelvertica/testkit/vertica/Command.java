package io.github.camelvertica.testkit.vertica;

import java.util.List;

/** One statement, as the client wrote it and as tokens. */
record Command(String text, List<Token> tokens) {
    enum Kind {
        QUERY,
        DML,
        DDL,
        COPY,
        PROCEDURE,
        TRANSACTION,
        SETTING,
        OTHER
    }

    Cursor cursor() {
        return new Cursor(tokens);
    }

    String verb() {
        return tokens.get(0).is("(", "WITH") ? "SELECT" : tokens.get(0).upper();
    }

    Kind kind() {
        return switch (verb()) {
            case "SELECT", "SHOW", "EXPLAIN" -> Kind.QUERY;
            case "INSERT", "UPDATE", "DELETE", "MERGE" -> Kind.DML;
            case "CREATE", "ALTER", "DROP", "TRUNCATE", "GRANT", "REVOKE", "COMMENT" -> Kind.DDL;
            case "COPY" -> Kind.COPY;
            case "CALL", "DO" -> Kind.PROCEDURE;
            case "BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE" -> Kind.TRANSACTION;
            case "SET" -> Kind.SETTING;
            default -> Kind.OTHER;
        };
    }

    /** The driver decides by this whether to expect rows, a count or a request for data. */
    String tag() {
        if (verb().equals("SAVEPOINT") || verb().equals("RELEASE")) {
            // The driver fails unless the savepoint's name follows, which the protocol guide does not mention.
            return verb() + " " + tokens.get(tokens.size() - 1).name();
        }
        return kind() == Kind.COPY ? "COPY_LOCAL" : verb();
    }

    /** Whether the keyword occurs outside all brackets. */
    boolean has(String keyword) {
        return tokens.stream().anyMatch(token -> token.is(keyword));
    }

    /** A query that takes no lock on Vertica. */
    boolean onlyReads() {
        return kind() == Kind.QUERY && !has("UPDATE") && !commitsAsDdl();
    }

    /** A query that makes a table or calls a meta-function which changes the catalog. */
    boolean commitsAsDdl() {
        return kind() == Kind.QUERY && (has("INTO") || has("ANALYZE_STATISTICS"));
    }

    /** The table that a DML statement writes to. */
    List<Token> target() {
        Cursor in = cursor();
        in.next();
        if (!in.skip("INTO")) {
            in.skip("FROM");
        }
        return in.qualifiedName();
    }
}
