package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.Token;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognizes what a statement leaves in its session, where it would reach the connection's next user. */
final class Leftovers {
    private static final String[] TEMPORARY = {"TEMP", "TEMPORARY"};
    private static final Pattern IN_A_BLOCK = Pattern.compile(
            "(?i)\\b(create\\s+(local\\s+)?temp(orary)?|set_config)\\b|(;|\\bbegin)\\s*set\\s+(?!local\\b|constraints\\b)");

    /** @param kind TABLE or VIEW */
    record Temporary(String kind, Name name) {}

    private Leftovers() {}

    /** Whether it makes anything temporary. */
    static boolean makesTemporary(Words words) {
        int kind = kindAt(words);
        int name = nameAt(words, kind);
        return (words.at(0).is("CREATE")
                        && (words.at(kind - 1).isAny(TEMPORARY)
                                || words.at(name).isAny("#", "PG_TEMP")))
                || words.outermost("INTO").stream()
                        .anyMatch(into -> words.at(0).isAny("SELECT", "WITH")
                                && !words.at(into - 1).isAny("INSERT", "MERGE")
                                && words.at(into + 1).isAny("TEMP", "TEMPORARY", "LOCAL", "#", "PG_TEMP"));
    }

    /** The temporary table or view that it creates, if it is plain which. */
    static Optional<Temporary> temporary(Words words) {
        int kind = kindAt(words);
        int name = nameAt(words, kind);
        return makesTemporary(words)
                        && words.at(0).is("CREATE")
                        && words.at(kind).isAny("TABLE", "VIEW")
                        && words.endOfName(name) > name
                ? Optional.of(new Temporary(
                        words.at(kind).text().toUpperCase(Locale.ROOT),
                        words.table(name).table()))
                : Optional.empty();
    }

    private static int kindAt(Words words) {
        int kind = 1;
        while (words.at(kind).isAny("OR", "REPLACE", "LOCAL", "GLOBAL", "TEMP", "TEMPORARY")) {
            kind++;
        }
        return kind;
    }

    private static int nameAt(Words words, int kind) {
        return kind + (words.at(kind + 1).is("IF") ? 4 : 1);
    }

    /** Whether it leaves a setting, a lock, a cursor or the like, which outlasts its transaction. */
    static boolean changesSession(Words words) {
        Token first = words.at(0);
        Token second = words.at(1);
        return first.isAny("RESET", "USE", "PREPARE", "LISTEN")
                || (first.is("DECLARE") && !isCursorOfTransaction(words))
                || (first.is("SET") && !second.isAny("LOCAL", "TRANSACTION", "CONSTRAINTS"))
                || (first.is("ALTER") && second.is("SESSION"))
                || (first.is("PRAGMA") && !words.outermost("=").isEmpty())
                || (first.is("DO")
                        && words.code().stream()
                                .anyMatch(token ->
                                        IN_A_BLOCK.matcher(token.text()).find()))
                || IntStream.range(0, words.size())
                        .anyMatch(i -> words.at(i + 1).is("(") && isLastingCall(words, i));
    }

    private static boolean isCursorOfTransaction(Words words) {
        return !words.outermost("CURSOR").isEmpty()
                && words.outermost("HOLD").stream()
                        .noneMatch(hold -> words.at(hold - 1).is("WITH"));
    }

    private static boolean isLastingCall(Words words, int function) {
        if (!words.at(function).is("SET_CONFIG")) {
            return words.at(function)
                    .isAny(
                            "PG_ADVISORY_LOCK",
                            "PG_ADVISORY_LOCK_SHARED",
                            "PG_TRY_ADVISORY_LOCK",
                            "PG_TRY_ADVISORY_LOCK_SHARED");
        }
        // Its last argument says whether the setting ends with the transaction.
        Words call = words.slice(function, words.size());
        return call.outermost(")").stream()
                .findFirst()
                .map(close -> !call.at(close - 1).is("TRUE"))
                .orElse(true);
    }
}
