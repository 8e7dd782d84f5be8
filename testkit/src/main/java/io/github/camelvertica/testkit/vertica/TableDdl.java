package io.github.camelvertica.testkit.vertica;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates CREATE TABLE and ALTER TABLE. Other DDL needs only its names and expressions translated. */
final class TableDdl {
    private static final String[] STORAGE_CLAUSES = {
        "ORDER", "SEGMENTED", "UNSEGMENTED", "KSAFE", "PARTITION", "INCLUDE", "EXCLUDE", "NO"
    };

    private TableDdl() {}

    static String translate(Command command) {
        Cursor in = command.cursor();
        if (in.skip("ALTER", "TABLE")) {
            return alter(in);
        }
        if (in.skip("DROP", "USER")) {
            return "DROP OWNED BY %1$s CASCADE; DROP USER %1$s".formatted(Names.toPostgres(in.next()));
        }
        if (in.skip("CREATE")) {
            if (in.skip("FLEX", "TABLE")) {
                return "CREATE TABLE " + Expressions.render(in.qualifiedName())
                        + " (__raw__ stand_in.v_long_varbinary(130000) NOT NULL)";
            }
            boolean local = in.skip("LOCAL");
            boolean temporary = in.skip("TEMP") || in.skip("TEMPORARY");
            if (in.skip("TABLE")) {
                if (temporary && !local) {
                    throw SqlError.notEmulated("global temporary tables");
                }
                return create(in, temporary);
            }
        }
        return Expressions.render(command.tokens());
    }

    private static String create(Cursor in, boolean temporary) {
        String head = "CREATE " + (temporary ? "TEMP " : "") + "TABLE "
                + (in.skip("IF", "NOT", "EXISTS") ? "IF NOT EXISTS " : "");
        String table = Expressions.render(in.qualifiedName());
        if (in.skip("LIKE")) {
            return like(head, table, in);
        }
        List<Token> elements = in.at("(") ? in.next().inside() : List.of();
        boolean preserve = in.skip("ON", "COMMIT", "PRESERVE", "ROWS");
        in.skip("ON", "COMMIT", "DELETE", "ROWS");
        String onCommit = temporary && !preserve ? " ON COMMIT DELETE ROWS" : "";
        if (in.peek().is(STORAGE_CLAUSES)) {
            in.until("AS");
        }
        if (in.skip("AS")) {
            String columns = elements.isEmpty() ? "" : " (" + Expressions.render(elements) + ")";
            return head + table + columns + onCommit + " AS "
                    + Expressions.render(in.until("SEGMENTED", "UNSEGMENTED", "KSAFE"));
        }
        if (in.hasNext() || elements.isEmpty()) {
            throw SqlError.syntax(in.next().text());
        }
        return head + table + " (" + TableElements.translate(elements) + ")" + onCommit;
    }

    private static String like(String head, String table, Cursor in) {
        String source = Expressions.render(in.qualifiedName());
        if (!in.skip("INCLUDING", "PROJECTIONS")) {
            in.skip("EXCLUDING", "PROJECTIONS");
        }
        if (in.hasNext() && !in.peek().is("INCLUDE", "EXCLUDE")) {
            throw SqlError.syntax(in.next().text());
        }
        return """
                %s%s (LIKE %s INCLUDING ALL EXCLUDING IDENTITY);
                INSERT INTO stand_in.spellings SELECT %s::regclass, folded, spelling FROM stand_in.spellings
                WHERE object = %s::regclass ON CONFLICT DO NOTHING""".formatted(head, table, source, Names.literal(table), Names.literal(source));
    }

    private static String alter(Cursor in) {
        List<String> tables = new ArrayList<>();
        do {
            tables.add(Expressions.render(in.qualifiedName()));
        } while (in.skip(","));
        if (in.skip("RENAME", "TO")) {
            return rename(tables, Cursor.split(in.rest()));
        }
        String head = "ALTER TABLE " + String.join(", ", tables) + " ";
        if (in.skip("ADD")) {
            return head + TableElements.translateAddition(in);
        }
        if (in.at("ALTER", "COLUMN") && in.peek(4).is("DATA")) {
            String column = Expressions.render(in.until("SET"));
            in.skip("SET", "DATA", "TYPE");
            return head + column + " TYPE " + TypeNames.read(in);
        }
        return head + Expressions.render(in.rest());
    }

    private static String rename(List<String> tables, List<List<Token>> names) {
        if (names.size() != tables.size()) {
            throw new SqlError("42601", 0, "The number of new names must match the number of tables");
        }
        // A table cannot change its schema this way.
        if (names.stream().anyMatch(name -> name.size() != 1)) {
            throw SqlError.syntax(".");
        }
        return "CALL stand_in.rename_tables(" + array(tables.stream()) + ", "
                + array(names.stream().map(Expressions::render)) + ")";
    }

    private static String array(Stream<String> texts) {
        return texts.map(Names::literal).collect(Collectors.joining(", ", "ARRAY[", "]"));
    }
}
