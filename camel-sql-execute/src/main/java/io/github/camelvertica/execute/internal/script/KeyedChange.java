package io.github.camelvertica.execute.internal.script;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE or DELETE that picks its rows by a key from the document, leaves that key alone and reads no other row.
 *
 * @param assigned empty for a DELETE
 * @param storedSlots the placeholders that are the whole of an assignment
 */
public record KeyedChange(RowKey key, List<Name> assigned, Set<Integer> storedSlots, SqlText text) {

    /** Null if the statement is anything else. */
    static @Nullable KeyedChange of(SqlText statement) {
        Code code = new Code(statement);
        boolean update = code.at(0).is("UPDATE");
        int start = update ? 1 : 2;
        List<Integer> where = code.outermost("WHERE");
        List<Integer> set = code.outermost("SET");
        boolean simple = (update || (code.at(0).is("DELETE") && code.at(1).is("FROM")))
                && code.endOfName(start) > start
                && !code.at(start).is("ONLY")
                && where.size() == 1
                && set.size() == (update ? 1 : 0)
                && code.tokens().stream()
                        .skip(2)
                        .noneMatch(token -> token.isAny("SELECT", "FROM", "USING", "NEXTVAL", "LIMIT"))
                && InsertRow.callsOnlyHarmlessFunctions(code);
        if (!simple) {
            return null;
        }
        List<Name> assigned = new ArrayList<>();
        Set<Integer> stored = new HashSet<>();
        int slot = 0;
        for (Code assignment : update ? code.slice(set.get(0) + 1, where.get(0)).split(",") : List.<Code>of()) {
            if (!assignment.at(0).isName() || !assignment.at(1).is("=")) {
                return null;
            } else if (assignment.slice(2, assignment.size()).isPlaceholder()) {
                stored.add(slot);
            }
            assigned.add(assignment.name(0));
            slot += assignment.placeholders();
        }
        int end = code.outermost("RETURNING").stream().findFirst().orElse(code.size());
        List<RowKey.Part> keys = keysOf(code.slice(where.get(0) + 1, end), slot);
        keys.removeIf(key -> assigned.stream()
                .anyMatch(name -> name.text().equalsIgnoreCase(key.column().text())));
        return keys.isEmpty()
                ? null
                : new KeyedChange(new RowKey(code.table(start), keys), assigned, stored, statement);
    }

    private static List<RowKey.Part> keysOf(Code condition, int firstSlot) {
        List<RowKey.Part> keys = new ArrayList<>();
        int slot = firstSlot;
        for (Code part : condition.outermost("OR", "CASE").isEmpty() ? condition.split("AND") : List.<Code>of()) {
            List<Code> sides = part.split("=");
            for (int side = 0; side < 2 && sides.size() == 2; side++) {
                Code column = sides.get(side);
                if (column.size() > 0
                        && column.endOfName(0) == column.size()
                        && sides.get(1 - side).isPlaceholder()) {
                    keys.add(new RowKey.Part(
                            column.name(column.size() - 1),
                            column.tokens().stream().map(Token::text).collect(joining()),
                            slot));
                }
            }
            slot += part.placeholders();
        }
        return keys;
    }

    private boolean deletes() {
        return assigned.isEmpty();
    }

    /** The statement for the staged rows that meet a condition. Null if it has no such form. */
    public @Nullable String over(String staging, String condition, IntFunction<String> columnOfSlot) {
        List<RowKey.Part> keys = key.parts();
        List<Token> tokens = text.tokens();
        int where = text.firstIndex(i -> tokens.get(i).is("WHERE"));
        SqlTemplate head = new SqlTemplate(text.slice(0, where));
        SqlTemplate filter = new SqlTemplate(text.slice(where + 1, tokens.size()));
        // New lines, since a part may end in a comment.
        if (!deletes()) {
            return head.with(columnOfSlot) + "\nFROM " + staging + " WHERE " + condition + " AND"
                    + filter.with(slot -> columnOfSlot.apply(head.slots().size() + slot));
        } else if (filter.slots().size() > keys.size()) {
            return null;
        }
        String others = new Code(text.slice(where + 1, tokens.size()))
                .split("AND").stream()
                        .filter(part -> part.placeholders() == 0)
                        .map(part -> " AND " + part)
                        .collect(joining());
        return text.slice(0, where) + "\nWHERE "
                + keys.stream().map(RowKey.Part::sql).collect(joining(", ", "(", ")"))
                + " IN (SELECT "
                + keys.stream().map(part -> columnOfSlot.apply(part.slot())).collect(joining(", "))
                + " FROM " + staging + " WHERE " + condition + ")" + others;
    }
}
