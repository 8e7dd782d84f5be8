package io.github.camelvertica.execute.internal.script;

import static java.util.stream.Collectors.toSet;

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
    static Set<String> ofChange(Words words) {
        Set<String> tables = new HashSet<>();
        for (int i = 0; i < words.size(); i++) {
            // After these words the verb is a clause of another statement.
            if (words.at(i).isAny(ScriptStatement.CHANGES) && !words.at(i - 1).isAny("THEN", "DO", "FOR", "KEY")) {
                int name = i + 1;
                while (words.at(name).isAny("OR", "REPLACE", "IGNORE", "INTO", "OVERWRITE", "TABLE", "FROM", "ONLY")) {
                    name++;
                }
                if (words.endOfName(name) > name) {
                    String table = words.table(name).key();
                    tables.add(table);
                    tables.addAll(calledBy(table, words));
                }
            }
        }
        return tables;
    }

    /** Some databases take {@code UPDATE o SET ... FROM orders o}. */
    private static List<String> calledBy(String alias, Words words) {
        List<String> tables = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            int end = words.endOfName(i);
            Token following = words.at(words.at(end).is("AS") ? end + 1 : end);
            if (words.at(i - 1).isAny("FROM", "JOIN", ",")
                    && end > i
                    && !words.at(i).is("ONLY")
                    && following.isName()
                    && following.name().equalsIgnoreCase(alias)) {
                tables.add(words.table(i).key());
            }
        }
        return tables;
    }

    /** For any other statement: its names, apart from the lists of columns and the query of a CREATE or COPY. */
    static Set<String> ofOther(Words words) {
        int end = words.size();
        for (int i = words.size() - 1; i > 0 && words.at(0).isAny("CREATE", "COPY"); i--) {
            end = words.at(i).isAny("(", "AS") ? i : end;
        }
        return words.slice(0, end).code().stream()
                .filter(Token::isName)
                .map(token -> token.name().toLowerCase(Locale.ROOT))
                .collect(toSet());
    }
}
