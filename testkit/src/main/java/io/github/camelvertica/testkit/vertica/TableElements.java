package io.github.camelvertica.testkit.vertica;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates the columns and constraints of a table. A key is enforced only if it is ENABLED. */
final class TableElements {
    private static final String[] CONSTRAINT_STARTS = {"CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK"};

    /** Keeps the place, and the name, of a constraint that is not enforced. */
    private static final Token UNENFORCED = Token.translated("CHECK (true)");

    /** The columns of a primary key are NOT NULL, enforced or not. */
    private final Set<String> primaryKey = new HashSet<>();

    /** The column whose definition is being read. */
    private String current = "";

    private TableElements() {}

    static String translate(List<Token> tokens) {
        TableElements table = new TableElements();
        List<String> constraints = new ArrayList<>();
        List<Cursor> columns = new ArrayList<>();
        for (List<Token> element : Cursor.split(tokens)) {
            Cursor in = new Cursor(element);
            if (in.peek().is(CONSTRAINT_STARTS)) {
                constraints.add(table.constraints(in));
            } else {
                columns.add(in);
            }
        }
        return Stream.concat(columns.stream().map(table::column), constraints.stream())
                .collect(Collectors.joining(", "));
    }

    /** What follows ADD in an ALTER TABLE. */
    static String translateAddition(Cursor in) {
        TableElements table = new TableElements();
        if (in.peek().is(CONSTRAINT_STARTS)) {
            String constraint = table.constraints(in);
            return "ADD " + constraint
                    + table.primaryKey.stream()
                            .map(name -> ", ALTER " + Names.quote(name) + " SET NOT NULL")
                            .collect(Collectors.joining());
        }
        in.skip("COLUMN");
        return "ADD COLUMN " + (in.skip("IF", "NOT", "EXISTS") ? "IF NOT EXISTS " : "") + table.column(in);
    }

    private String column(Cursor in) {
        Token name = in.next();
        current = Names.toPostgres(name);
        String type;
        if (in.skip("IDENTITY") || in.skip("AUTO_INCREMENT")) {
            in.skip("(");
            type = "int8 GENERATED ALWAYS AS IDENTITY";
        } else {
            type = TypeNames.read(in);
        }
        return Names.toPostgres(name) + " " + type + " " + constraints(in)
                + (primaryKey.contains(Names.fold(name)) ? " NOT NULL" : "");
    }

    private String constraints(Cursor in) {
        List<Token> out = new ArrayList<>();
        while (in.hasNext()) {
            if (in.skip("PRIMARY", "KEY")) {
                out.addAll(key(in, true));
            } else if (in.skip("UNIQUE")) {
                out.addAll(key(in, false));
            } else if (in.skip("FOREIGN", "KEY", "(", "REFERENCES") || in.skip("REFERENCES")) {
                in.qualifiedName();
                in.skip("(");
                out.add(UNENFORCED);
            } else if (in.skip("CHECK", "(", "DISABLED")) {
                out.add(UNENFORCED);
            } else if (in.skip("ENCODING")) {
                in.next();
            } else if (!in.skip("ENABLED")) {
                out.add(in.next());
            }
        }
        return Expressions.render(out);
    }

    private List<Token> key(Cursor in, boolean primary) {
        Token columns = in.at("(") ? in.next() : Token.NONE;
        if (primary) {
            columns.inside().stream().filter(Token::isName).map(Names::fold).forEach(primaryKey::add);
        }
        if (in.skip("ENABLED")) {
            return List.of(Token.translated(primary ? "PRIMARY KEY" : "UNIQUE"), columns);
        }
        in.skip("DISABLED");
        // The catalog finds the key's columns in this check, which is always true.
        String names = columns.inside().isEmpty() ? current : Expressions.render(columns.inside());
        return List.of(Token.translated((primary && columns.inside().isEmpty() ? "NOT NULL " : "")
                + "CHECK (stand_in.disabled_key('" + (primary ? 'p' : 'u') + "', ROW(" + names + ")))"));
    }
}
