package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.spi.Sessions;
import java.util.List;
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
        Token target = code.at(targetAt());
        return target.isAny("TEMP", "TEMPORARY", "LOCAL") || sessions.startsTemporaryName(target);
    }

    /** The temporary table or view that it creates, if it is plain which. */
    Optional<Temporary> temporary() {
        String kind = code.at(0).is("CREATE") ? code.at(kindAt()).text().toUpperCase(Locale.ROOT) : "TABLE";
        int name = nameAt();
        return makesTemporary() && List.of("TABLE", "VIEW").contains(kind) && code.endOfName(name) > name
                ? Optional.of(new Temporary(kind, code.table(name).table()))
                : Optional.empty();
    }

    /** Whether a second run of the script would find the temporary object that this statement made in the first. */
    boolean outlasts(List<ScriptStatement> script) {
        // A sign that starts the name is a token of its own.
        int start = nameAt() + (code.at(nameAt()).isName() ? 0 : 1);
        String name = code.at(code.endOfName(start) - 1).name().toLowerCase(Locale.ROOT);
        return !code.at(2).is("REPLACE")
                && script.stream()
                        .map(ScriptStatement::text)
                        .noneMatch(
                                text -> text.first().is("DROP") && text.names().contains(name));
    }

    /** What follows the INTO of a SELECT; -1 if there is none. */
    private int targetAt() {
        return code.outermost("INTO").stream()
                .filter(into ->
                        code.at(0).isAny("SELECT", "WITH") && !code.at(into - 1).isAny("INSERT", "MERGE"))
                .map(into -> into + 1)
                .findFirst()
                .orElse(-1);
    }

    private int kindAt() {
        int kind = code.at(0).is("CREATE") ? 1 : targetAt();
        while (code.at(kind).isAny("OR", "REPLACE", "LOCAL", "GLOBAL", "TEMP", "TEMPORARY")) {
            kind++;
        }
        return kind;
    }

    private int nameAt() {
        int name = kindAt() + (code.at(0).is("CREATE") || code.at(kindAt()).is("TABLE") ? 1 : 0);
        return name + (code.at(name).is("IF") ? 3 : 0);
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
