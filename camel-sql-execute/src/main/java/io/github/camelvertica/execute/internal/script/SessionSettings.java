package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import java.util.List;
import java.util.stream.IntStream;

/** Recognizes a statement whose setting outlasts its transaction, and would so reach the connection's next user. */
final class SessionSettings {
    private SessionSettings() {}

    static boolean areChangedBy(SqlText statement) {
        List<Token> code = statement.code();
        Token first = statement.first();
        Token second = code.size() > 1 ? code.get(1) : Token.NONE;
        return first.isAny("RESET", "USE")
                || (first.is("SET") && !second.isAny("LOCAL", "TRANSACTION", "CONSTRAINTS"))
                || (first.is("ALTER") && second.is("SESSION"))
                || (first.is("PRAGMA") && statement.mentions("="))
                || IntStream.range(0, statement.tokens().size()).anyMatch(i -> opensLastingSetConfig(statement, i));
    }

    /** Its last argument says whether the setting ends with the transaction. */
    private static boolean opensLastingSetConfig(SqlText statement, int index) {
        if (!statement.tokens().get(index).is("(") || !statement.before(index).is("SET_CONFIG")) {
            return false;
        }
        int close = statement.closing(index);
        return close < 0 || !statement.before(close).is("TRUE");
    }
}
