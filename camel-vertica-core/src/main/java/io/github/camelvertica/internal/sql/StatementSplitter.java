package io.github.camelvertica.internal.sql;

import io.github.camelvertica.internal.sql.Lexicon.Rule;
import java.util.ArrayList;
import java.util.List;

/** Splits a script at the semicolons that are outside brackets and blocks. */
final class StatementSplitter {
    private StatementSplitter() {}

    static List<SqlText> split(SqlText script) {
        List<SqlText> statements = new ArrayList<>();
        List<Token> tokens = script.tokens();
        int start = 0;
        int brackets = 0;
        int blocks = 0;
        for (int i = 0; i < tokens.size(); i++) {
            brackets += tokens.get(i).nesting();
            if (brackets <= 0 && (blocks > 0 || mayOpenBlock(script, start, i))) {
                blocks += blockNesting(script, i, blocks > 0);
            }
            if (brackets <= 0 && blocks == 0 && tokens.get(i).is(";")) {
                statements.add(script.slice(start, i));
                start = i + 1;
                brackets = 0;
            }
        }
        statements.add(script.slice(start, tokens.size()));
        statements.removeIf(statement -> statement.code().isEmpty());
        return statements;
    }

    /** A block is a statement of its own, perhaps with a label, or a routine's body. Elsewhere BEGIN is a name. */
    private static boolean mayOpenBlock(SqlText script, int start, int index) {
        if (!script.tokens().get(index).is("BEGIN")) {
            return false;
        }
        SqlText head = script.slice(start, index);
        return head.code().isEmpty()
                || (head.code().size() == 2 && script.before(index).is(":"))
                || (head.first().is("CREATE") && head.mentions("FUNCTION", "PROCEDURE"));
    }

    private static int blockNesting(SqlText script, int index, boolean inBlock) {
        Token token = script.tokens().get(index);
        if (token.type() != Token.Type.WORD || script.before(index).isAny(".", "AS") != isBodyAfterAs(script, index)) {
            return 0;
        } else if (token.is("BEGIN")) {
            return opensBlock(script, index) ? 1 : 0;
        } else if (inBlock && token.is("CASE")) {
            return script.before(index).is("END") ? 0 : 1;
        } else if (inBlock && token.is("END")) {
            // The words that open these are not counted, since they have other uses.
            boolean endsOther = script.lexicon().has(Rule.COMPOUND_BLOCKS)
                    && script.after(index).isAny("IF", "WHILE", "LOOP", "REPEAT", "FOR");
            return endsOther ? 0 : -1;
        }
        return 0;
    }

    /** After AS a keyword is an alias, except where it starts a procedure's body. */
    private static boolean isBodyAfterAs(SqlText script, int index) {
        return script.before(index).is("AS")
                && script.tokens().get(index).is("BEGIN")
                && script.after(index).type() == Token.Type.WORD
                && !script.after(index).is("FROM");
    }

    private static boolean opensBlock(SqlText script, int index) {
        Token next = script.after(index);
        if (script.lexicon().has(Rule.COMPOUND_BLOCKS)) {
            return next.isName() && !next.isAny("TRANSACTION", "WORK", "FROM", "AS");
        }
        return script.lexicon().has(Rule.ATOMIC_BLOCKS) && next.is("ATOMIC");
    }
}
