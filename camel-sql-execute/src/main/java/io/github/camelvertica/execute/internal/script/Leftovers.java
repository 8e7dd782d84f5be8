package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.spi.Sessions;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a statement leaves in its session, where it would reach the connection's next user. The dialect adds its own ways. */
record Leftovers(Code code, Sessions sessions) {
    private static final String[] TEMPORARY = {"TEMP", "TEMPORARY"};
    private static final Pattern IN_A_BLOCK = Pattern.compile(
            "(?i)\\bcreate\\s+(local\\s+)?temp(orary)?\\b|(;|\\bbegin)\\s*set\\s+(?!local\\b|constraints\\b)");

    /** @param kind TABLE or VIEW */
    record Temporary(String kind, Name name) {}

    /** Whether it makes anything temporary. */
    boolean makesTemporary() {
        if (code.at(0).is("CREATE")) {
            return code.at(kindAt() - 1).isAny(TEMPORARY) || sessions.startsTemporaryName(code.at(nameAt()));
        }
        return code.at(0).isAny("SELECT", "WITH")
                && code.outermost("INTO").stream()
                        .filter(into -> !code.at(into - 1).isAny("INSERT", "MERGE"))
                        .map(into -> code.at(into + 1))
                        .anyMatch(
                                next -> next.isAny("TEMP", "TEMPORARY", "LOCAL") || sessions.startsTemporaryName(next));
    }

    /** The temporary table or view that it creates, if it is plain which. */
    Optional<Temporary> temporary() {
        Token kind = code.at(kindAt());
        int name = nameAt();
        return makesTemporary() && code.at(0).is("CREATE") && kind.isAny("TABLE", "VIEW") && code.endOfName(name) > name
                ? Optional.of(new Temporary(
                        kind.text().toUpperCase(Locale.ROOT), code.table(name).table()))
                : Optional.empty();
    }

    private int kindAt() {
        int kind = 1;
        while (code.at(kind).isAny("OR", "REPLACE", "LOCAL", "GLOBAL", "TEMP", "TEMPORARY")) {
            kind++;
        }
        return kind;
    }

    private int nameAt() {
        return kindAt() + (code.at(kindAt() + 1).is("IF") ? 4 : 1);
    }

    /** Whether it leaves a setting, a lock, a cursor or the like, which outlasts its transaction. */
    boolean changesSession() {
        Token first = code.at(0);
        Token second = code.at(1);
        return first.isAny("RESET", "USE", "PREPARE")
                || (first.is("DECLARE") && !isCursorOfTransaction())
                || (first.is("SET") && !second.isAny("LOCAL", "TRANSACTION", "CONSTRAINTS"))
                || (first.is("ALTER") && second.is("SESSION"))
                || (first.is("DO") && IN_A_BLOCK.matcher(code.toString()).find())
                || sessions.changesSession(code);
    }

    private boolean isCursorOfTransaction() {
        return !code.outermost("CURSOR").isEmpty()
                && code.outermost("HOLD").stream()
                        .noneMatch(hold -> code.at(hold - 1).is("WITH"));
    }
}
