package io.github.camelvertica.internal.sql;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.sql.Slot.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** SQL cut at its placeholders, once, so that it can be written out for any number of documents. */
public final class SqlTemplate {
    /** Receives a template's text, and writes what stands in its slots. */
    public interface Output {
        void text(String sql);

        /** How many items the slot of a {@link Role#LIST_ITEM} expands to. */
        int itemCount(int slot);

        void item(int slot, int item);

        /** Writes the rest of an {@code IN (} or {@code NOT IN (} that has no item left. */
        void noItems(int slot, boolean negated);
    }

    private sealed interface Part {}

    private record Text(String sql) implements Part {}

    private record Hole(int slot) implements Part {}

    private record InList(List<Item> items, boolean negated) implements Part {}

    /** @param slot the slot that is the whole item, or -1 */
    private record Item(List<Part> parts, int slot) {}

    private final List<Slot> slots = new ArrayList<>();
    private final List<Part> parts;
    private final SqlText source;

    /** @throws IllegalArgumentException if the SQL has a JDBC marker of its own */
    public SqlTemplate(SqlText sql) {
        parts = parse(sql);
        source = sql;
    }

    /** @throws StatementException if it has one of camel-sql's placeholders, by the rules of the database that will run it */
    public void refuseCamelSqlSyntax() {
        for (int i = 0; i < source.tokens().size(); i++) {
            CamelSqlSyntax.refuse(source, i);
        }
    }

    /** In the order of the text. */
    public List<Slot> slots() {
        return Collections.unmodifiableList(slots);
    }

    public void write(Output out) {
        write(parts, out);
    }

    /** The SQL with one text of the caller's choosing in each slot. */
    public String with(IntFunction<String> textOfSlot) {
        StringBuilder sql = new StringBuilder();
        write(new Output() {
            @Override
            public void text(String text) {
                sql.append(text);
            }

            @Override
            public int itemCount(int slot) {
                return 1;
            }

            @Override
            public void item(int slot, int item) {
                sql.append(textOfSlot.apply(slot));
            }

            @Override
            public void noItems(int slot, boolean negated) {
                throw new AssertionError("Every slot has an item");
            }
        });
        return sql.toString();
    }

    private void write(List<Part> some, Output out) {
        for (Part part : some) {
            if (part instanceof Text text) {
                out.text(text.sql());
            } else if (part instanceof InList list) {
                writeList(list, out);
            } else {
                int slot = ((Hole) part).slot();
                int count = slots.get(slot).role() == Role.LIST_ITEM ? out.itemCount(slot) : 1;
                for (int item = 0; item < count; item++) {
                    out.text(item == 0 ? "" : ", ");
                    out.item(slot, item);
                }
            }
        }
    }

    private void writeList(InList list, Output out) {
        boolean any = false;
        for (Item item : list.items()) {
            boolean present = item.slot() < 0 || out.itemCount(item.slot()) > 0;
            out.text(any && present ? "," : "");
            write(item.parts(), out);
            any |= present;
        }
        if (any) {
            out.text(")");
        } else {
            out.noItems(list.items().get(0).slot(), list.negated());
        }
    }

    private List<Part> parse(SqlText sql) {
        List<Part> parsed = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        List<Token> tokens = sql.tokens();
        Deque<Token> beforeBrackets = new ArrayDeque<>();
        int i = 0;
        while (i < tokens.size()) {
            Token token = tokens.get(i);

            Part part = null;
            int next = i + 1;
            if (token.type() == Token.Type.PLACEHOLDER) {
                refuseIfItSorts(sql, i);
                part = new Hole(slots.size());
                Token beforeBracket = Objects.requireNonNullElse(beforeBrackets.peek(), Token.NONE);
                slots.add(new Slot(requireNonNull(Placeholder.parse(token.text())), roleAt(sql, i, beforeBracket)));
            } else if (token.is("?")) {
                text.append(questionMark(sql, i));
            } else {
                text.append(token.text());
                if (opensValueList(sql, i)) {
                    next = sql.closing(i) + 1;
                    part = parseList(sql.slice(i + 1, next - 1), isNegated(sql, i));
                } else if (token.nesting() > 0) {
                    beforeBrackets.push(sql.before(i));
                } else if (token.nesting() < 0) {
                    beforeBrackets.poll();
                }
            }
            if (part != null) {
                parsed.add(new Text(text.toString()));
                parsed.add(part);
                text.setLength(0);
            }
            i = next;
        }
        parsed.add(new Text(text.toString()));
        return parsed;
    }

    /** A bound value is a constant, so sorting by it would do nothing, and no database would say so. */
    private static void refuseIfItSorts(SqlText sql, int index) {
        if (!sql.before(index).isAny("BY", ",")
                || !sql.after(index).isAny("", ",", ")", "ASC", "DESC", "NULLS", "LIMIT", "OFFSET", "FETCH")) {
            return;
        }
        int depth = 0;
        for (int i = index - 1; i >= 0 && depth <= 0; i--) {
            Token token = sql.tokens().get(i);
            depth += token.nesting();
            if (depth == 0 && token.isAny("SELECT", "FROM", "SET", "VALUES", "LIMIT", "RETURNING", "BY")) {
                if (token.is("BY") && sql.before(i).is("ORDER")) {
                    throw new IllegalArgumentException(
                            sql.tokens().get(index).text() + " in ORDER BY is a value, which sorts nothing."
                                    + " Make it the whole orderBy of a vertica-select, or choose a column with CASE.");
                }
                return;
            }
        }
    }

    private InList parseList(SqlText inside, boolean negated) {
        List<Item> items = new ArrayList<>();
        for (SqlText item : inside.items()) {
            int slot = slots.size();
            List<Part> itemParts = parse(item);
            boolean whole = item.code().size() == 1 && item.has(Token.Type.PLACEHOLDER);
            if (whole) {
                slots.set(slot, new Slot(slots.get(slot).placeholder(), Role.LIST_ITEM));
            }
            items.add(new Item(itemParts, whole ? slot : -1));
        }
        return new InList(items, negated);
    }

    private static boolean isNegated(SqlText sql, int opening) {
        int in = opening - 1;
        while (!sql.tokens().get(in).isCode()) {
            in--;
        }
        return sql.before(in).is("NOT");
    }

    private static boolean opensValueList(SqlText sql, int index) {
        return sql.tokens().get(index).is("(")
                && sql.before(index).is("IN")
                && !sql.after(index).isAny("SELECT", "WITH", "VALUES", "FROM")
                && sql.closing(index) > 0
                && sql.tokens().get(sql.closing(index)).is(")");
    }

    private static Role roleAt(SqlText sql, int index, Token beforeBracket) {
        boolean wholeItem =
                sql.before(index).isAny("(", ",") && sql.after(index).isAny(",", ")");
        String[] arithmetic = {"+", "-", "*", "/", "%"};
        if (sql.before(index).isAny(arithmetic)
                || sql.after(index).isAny(arithmetic)
                || (wholeItem
                        && beforeBracket.isAny(
                                "ABS", "SIGN", "ROUND", "BROUND", "CEIL", "CEILING", "FLOOR", "MOD", "PMOD"))) {
            return Role.OPERAND;
        } else if (wholeItem && beforeBracket.is("VALUES")) {
            return Role.ROW_ITEM;
        }
        List<Token> following = sql.tokens().subList(index + 1, sql.tokens().size()).stream()
                .filter(Token::isCode)
                .limit(3)
                .toList();
        boolean tested = following.size() > 1
                && following.get(0).is("IS")
                && following
                        .get(following.get(1).is("NOT") ? following.size() - 1 : 1)
                        .is("NULL");
        boolean alone = sql.before(index).isAny("", "(", ",", "AND", "OR", "NOT", "WHEN", "WHERE", "ON", "SELECT");
        return tested && alone ? Role.NULL_TEST : Role.VALUE;
    }

    private static String questionMark(SqlText sql, int index) {
        if (!sql.lexicon().has(Lexicon.Rule.QUESTION_MARK_OPERATOR)
                || sql.before(index).isAny("", "=", "<", ">", "(", ",")) {
            throw new IllegalArgumentException(
                    "The SQL has a '?', which nothing would fill. Name the value: $field or :#header.");
        }
        // Users who know the driver double it themselves.
        return sql.before(index).is("?") || sql.after(index).is("?") ? "?" : "??";
    }
}
