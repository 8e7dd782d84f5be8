package io.github.camelvertica.internal.sql;

import io.github.camelvertica.internal.sql.Code.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Finds the tables that the names at some place in a statement refer to. */
record Scopes(Code code) {

    private static final String[] VERBS = {"SELECT", "INSERT", "UPDATE", "DELETE"};
    private static final String[] AFTER_TABLES = {
        "WHERE", "GROUP", "HAVING", "QUALIFY", "WINDOW", "ORDER", "SORT", "LIMIT", "OFFSET", "RETURNING"
    };

    /** Probes for an expression: in its own query, and then wherever else its names may be defined. */
    List<Probe> probesFor(Range expression) {
        List<Probe> probes = new ArrayList<>();
        for (int at = expression.from(); at >= 0; at = code.opening(at)) {
            Range statement = statementAround(at);
            String tables = tablesOf(statement);
            if (!tables.isEmpty()) {
                probes.add(probe(code.text(expression), tables, at, 0));
                int place = at;
                aliased(expression, statement).ifPresent(same -> probes.add(probe(code.text(same), tables, place, 0)));
            }
        }
        return probes.isEmpty() ? List.of(withoutTables(expression)) : probes;
    }

    Probe withoutTables(Range expression) {
        return new Probe("SELECT ", code.text(expression), "", 0);
    }

    /** The table, with any alias, that the INSERT, UPDATE or MERGE at this place writes to. */
    Range targetAt(int at) {
        Range statement = statementAround(at);
        int from = statement.from() + 1;
        while (code.at(from).isAny("INTO", "OVERWRITE", "TABLE", "WITH", "SCHEMA", "EVOLUTION")
                && !code.at(from + 1).is(".")) {
            from++;
        }
        return new Range(
                from,
                code.find(
                        new Range(from, statement.to()),
                        i -> code.isKeyword(i, "(", "SET", "USING", "VALUES", "SELECT")));
    }

    /** From the verb of the statement or query that this token belongs to directly; empty if it belongs to none. */
    Range statementAround(int at) {
        Range level = code.inside(code.opening(at));
        int verb = -1;
        for (int i : code.outermost(new Range(level.from(), at + 1)).toArray()) {
            if (endsStatement(i)) {
                verb = -1;
            } else if (code.isKeyword(i, "MERGE")
                    || (code.isKeyword(i, VERBS) && !code.at(verb).is("MERGE"))) {
                verb = i;
            }
        }
        return verb < 0
                ? new Range(at, at)
                : new Range(verb, code.find(new Range(at, level.to()), this::endsStatement));
    }

    private boolean endsStatement(int at) {
        return code.isKeyword(at, ";", "UNION", "INTERSECT", "EXCEPT", "MINUS")
                && !code.at(at - 1).is("*");
    }

    /** As they would stand after FROM; empty if there are none. */
    private String tablesOf(Range statement) {
        Token verb = code.at(statement.from());
        if (statement.size() == 0 || verb.is("INSERT")) {
            return "";
        }
        StringJoiner tables = new StringJoiner(", ");
        if (verb.isAny("UPDATE", "MERGE")) {
            tables.add(code.text(targetAt(statement.from())));
        }
        for (int i : code.outermost(statement).toArray()) {
            boolean usingTable = code.isKeyword(i, "USING") && verb.isAny("MERGE", "DELETE");
            if (usingTable || (code.isKeyword(i, "FROM") && !code.at(i - 1).is("DISTINCT"))) {
                String ending = verb.is("MERGE") ? "ON" : verb.is("DELETE") ? "USING" : ";";
                int end = code.find(
                        new Range(i + 1, statement.to()),
                        j -> code.isKeyword(j, AFTER_TABLES) || code.isKeyword(j, ending));
                tables.add(code.text(new Range(i + 1, end)));
            }
        }
        return tables.toString();
    }

    /** The item of the select list that a name is the alias of. */
    private Optional<Range> aliased(Range name, Range query) {
        if (name.size() > 1
                || !code.at(name.from()).isName()
                || !code.at(query.from()).is("SELECT")) {
            return Optional.empty();
        }
        return code.items(new Range(query.from() + 1, code.find(query, i -> code.isKeyword(i, "FROM")))).stream()
                .filter(item -> item.size() > 1
                        && item.to() < name.from()
                        && !code.at(item.to() - 2).is(".")
                        && code.at(item.to() - 1)
                                .name()
                                .equalsIgnoreCase(code.at(name.from()).name()))
                .findFirst();
    }

    /** Under each WITH that is in force at the place, without the definition that the place is in, and later ones. */
    Probe probe(String expression, String tables, int place, int column) {
        String before = "SELECT ";
        String after = " FROM " + tables;
        for (int at = place; at >= 0; at = code.opening(at)) {
            Range earlier = new Range(code.inside(code.opening(at)).from(), at);
            int with = code.find(
                    earlier, i -> code.isKeyword(i, "WITH") && code.at(i + 2).isAny("AS", "("));
            int end = with == at
                    ? at
                    : code.find(new Range(with, at), i -> code.isKeyword(i, VERBS) || code.isKeyword(i, "MERGE"));
            end = with < at && end == at
                    ? code.outermost(new Range(with, at))
                            .filter(i -> code.at(i).is(","))
                            .max()
                            .orElse(with)
                    : end;
            if (end > with) {
                boolean nested = before.startsWith("WITH");
                before = code.text(new Range(with, end)) + (nested ? " SELECT * FROM (" : " ") + before;
                after += nested ? ") AS q" : "";
            }
        }
        return new Probe(before, expression, after, column);
    }
}
