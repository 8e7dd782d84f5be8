package io.github.camelvertica.execute.internal.script;

import static java.util.stream.Collectors.toSet;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the tables that a statement may write to, named as {@link TableChanges} names them. */
final class WrittenTables {
    private WrittenTables() {}

    /** For DML, also inside a WITH. A column or a table that it only reads is not among them. */
    static Set<String> ofChange(Code code) {
        Set<String> tables = new HashSet<>();
        for (int i = 0; i < code.size(); i++) {
            // After these words the verb is a clause of another statement.
            if (code.at(i).isAny(ScriptStatement.CHANGES) && !code.at(i - 1).isAny("THEN", "DO", "FOR", "KEY")) {
                int name = i + 1;
                while (code.at(name).isAny("OR", "REPLACE", "IGNORE", "INTO", "OVERWRITE", "TABLE", "FROM", "ONLY")) {
                    name++;
                }
                if (code.endOfName(name) > name) {
                    String table = code.table(name).key();
                    tables.add(table);
                    tables.addAll(calledBy(table, code));
                }
            }
        }
        return tables;
    }

    /** Some databases take {@code UPDATE o SET ... FROM orders o}. */
    private static List<String> calledBy(String alias, Code code) {
        List<String> tables = new ArrayList<>();
        for (int i = 0; i < code.size(); i++) {
            int end = code.endOfName(i);
            Token following = code.at(code.at(end).is("AS") ? end + 1 : end);
            if (code.at(i - 1).isAny("FROM", "JOIN", ",")
                    && end > i
                    && !code.at(i).is("ONLY")
                    && following.isName()
                    && following.name().equalsIgnoreCase(alias)) {
                tables.add(code.table(i).key());
            }
        }
        return tables;
    }

    /** For any other statement: its names, apart from the lists of columns and the query of a CREATE or COPY. */
    static Set<String> ofOther(Code code) {
        int end = code.size();
        for (int i = code.size() - 1; i > 0 && code.at(0).isAny("CREATE", "COPY"); i--) {
            end = code.at(i).isAny("(", "AS") ? i : end;
        }
        return code.slice(0, end).tokens().stream()
                .filter(Token::isName)
                .map(token -> token.name().toLowerCase(Locale.ROOT))
                .collect(toSet());
    }
}
