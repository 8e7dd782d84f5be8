package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.spi.ColumnDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@code INSERT ... VALUES (...)} that adds one row and reads no other. Its row can be repeated, which is much faster
 * than a JDBC batch and needs no option of the driver.
 *
 * @param columns empty if the statement names none
 * @param into all before {@code VALUES}
 * @param values what is between the row's parentheses
 * @param selectable whether those would mean the same in a select list, with a column for each placeholder
 */
public record InsertRow(
        TableName table, List<Name> columns, List<Item> items, String into, SqlTemplate values, boolean selectable) {
    /** Any other function might read a table, and would not see the earlier rows of a statement that is shared. */
    private static final String[] HARMLESS = {
        "CAST",
        "COALESCE",
        "NULLIF",
        "LOWER",
        "UPPER",
        "TRIM",
        "ABS",
        "ROUND",
        "GREATEST",
        "LEAST",
        "NOW",
        "NEXTVAL",
        "CHAR",
        "VARCHAR",
        "NUMERIC",
        "DECIMAL",
        "AND",
        "OR",
        "NOT",
        "IN",
        "WHERE"
    };

    /**
     * What the row has for one column.
     *
     * @param slot the placeholder that is the whole item, or -1
     */
    public record Item(Source source, int slot) {}

    /** Where an item's value comes from. */
    public enum Source {
        DOCUMENT,
        CONSTANT,
        NULL,
        DEFAULT
    }

    /** Null if the statement is anything else, or has anything but a {@code RETURNING} after its row. */
    static @Nullable InsertRow of(SqlText statement) {
        List<Token> tokens = statement.tokens();
        int open = statement.firstIndex(
                i -> tokens.get(i).is("(") && statement.before(i).is("VALUES"));
        int close = open < 0 ? -1 : statement.closing(open);
        if (close < 0 || !statement.after(close).isAny("", "RETURNING")) {
            return null;
        }
        SqlText into = statement.slice(0, tokens.subList(0, open).lastIndexOf(statement.before(open)));
        SqlText row = statement.slice(open + 1, close);
        Code head = new Code(into);
        int endOfTable = head.endOfName(2);
        boolean plain = head.at(0).is("INSERT")
                && head.at(1).is("INTO")
                && endOfTable > 2
                && head.placeholders() == 0
                && !statement.mentions("SELECT", "FROM", "WITH", "REPLACE")
                && callsOnlyHarmlessFunctions(new Code(row));
        return plain
                ? new InsertRow(
                        head.table(2),
                        columnsOf(head),
                        itemsOf(row),
                        into.toString(),
                        new SqlTemplate(row),
                        isSelectable(row))
                : null;
    }

    /** @param others further words that may stand before a bracket */
    static boolean callsOnlyHarmlessFunctions(Code code, String... others) {
        return IntStream.range(0, code.size())
                .noneMatch(i -> code.at(i).is("(")
                        && code.at(i - 1).isName()
                        && !code.at(i - 1).isAny(HARMLESS)
                        && !code.at(i - 1).isAny(others));
    }

    private static List<Name> columnsOf(Code head) {
        return IntStream.range(0, head.size())
                .filter(i -> head.at(i - 1).isAny("(", ","))
                .mapToObj(head::name)
                .toList();
    }

    private static List<Item> itemsOf(SqlText row) {
        List<Item> items = new ArrayList<>();
        int slot = 0;
        for (Code item : new Code(row).split(",")) {
            Token only = item.size() == 1 ? item.at(0) : Token.NONE;
            Source source = item.placeholders() > 0
                    ? Source.DOCUMENT
                    : only.is("NULL") ? Source.NULL : only.is("DEFAULT") ? Source.DEFAULT : Source.CONSTANT;
            items.add(new Item(source, item.isPlaceholder() ? slot : -1));
            slot += item.placeholders();
        }
        return List.copyOf(items);
    }

    private static boolean isSelectable(SqlText row) {
        // A select list may be computed column by column, and so deal a sequence's numbers out otherwise.
        return !row.mentions("DEFAULT", "IS", "IN")
                && row.tokens().stream().filter(token -> token.is("NEXTVAL")).count() < 2;
    }

    /** The item of each column that the row fills, by the catalog's name. Empty if the catalog does not tell. */
    public Map<String, Item> itemsByColumn(TableRules rules, Lexicon lexicon) {
        // Databases differ in whether a row without a list of columns has an item for a generated one.
        List<ColumnDefinition> filled = columns.isEmpty()
                ? rules.columns().stream().anyMatch(ColumnDefinition::generated) ? List.of() : rules.columns()
                : columns.stream()
                        .flatMap(name -> rules.column(name, lexicon).stream())
                        .toList();
        Map<String, Item> byColumn = new LinkedHashMap<>();
        for (int i = 0; i < items.size() && filled.size() >= items.size(); i++) {
            byColumn.put(filled.get(i).name(), items.get(i));
        }
        return byColumn;
    }
}
