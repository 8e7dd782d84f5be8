package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.Slot.Role;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.Numbers;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.internal.value.ValueList;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A template with the types of its slots, which turns a document's values into a statement. */
public final class TypedSql {
    /** Above what any driver binds. A longer list is refused before it takes memory. */
    private static final int MAX_LIST_ITEMS = 100_000;

    private static final SqlType PRESENCE = SqlType.sized(Kind.INTEGER, "", Integer.SIZE, 0);

    /** Converts a value for a slot: {@link Value#toCompare} or {@link Value#toWrite}. */
    @FunctionalInterface
    public interface Converter {
        Value convert(SqlType type, @Nullable Object given);
    }

    private final SqlTemplate template;
    private final List<Slot> slots;
    private final List<SqlType> types;
    private final Converter converter;

    /** @param types one for each slot */
    public TypedSql(SqlTemplate template, List<SqlType> types, Converter converter) {
        this.template = template;
        this.slots = template.slots();
        this.types = List.copyOf(types);
        this.converter = converter;
    }

    /** Reads the types from the database, without running the statement. */
    public static TypedSql describe(SqlTemplate template, Converter converter, Session session) throws SQLException {
        template.refuseCamelSqlSyntax();
        return new TypedSql(template, ParameterTypes.of(template, session), converter);
    }

    public SqlTemplate template() {
        return template;
    }

    public List<SqlType> types() {
        return types;
    }

    /** The columns that the statement would give, which also checks it, without running it. */
    public Columns columns(Session session) throws SQLException {
        return session.columnsOf(withNulls(session.dialect()));
    }

    /** The SQL with a null of the right type in each slot. */
    public String withNulls(Dialect dialect) {
        return template.with(
                slot -> new BoundSql(dialect).nullOf(types.get(slot)).sql());
    }

    /** @throws DocumentException if a value is missing or cannot be converted */
    public Argument[] arguments(Document document, boolean missingAsNull) {
        Argument[] arguments = new Argument[slots.size()];
        for (int slot = 0; slot < arguments.length; slot++) {
            try {
                arguments[slot] = argument(
                        slot, slots.get(slot).placeholder().valueFor(types.get(slot), document, missingAsNull));
            } catch (ConversionException e) {
                throw invalid(slot, e);
            }
        }
        return arguments;
    }

    private Argument argument(int slot, @Nullable Object given) {
        SqlType type = types.get(slot);
        Role role = slots.get(slot).role();
        if (role == Role.NULL_TEST) {
            return new Value(PRESENCE, isNull(slot, given) ? null : 1L);
        } else if (role == Role.OPERAND && (type.kind() == Kind.ANY || type.kind() == Kind.INTEGER)) {
            return operand(type, given);
        } else if (role == Role.OPERAND && type.kind() == Kind.INTERVAL) {
            // A database that has two types of interval may have guessed the wrong one.
            Value span = converter.convert(type, given);
            return span.content() instanceof Interval interval && interval.months() != 0
                    ? converter.convert(SqlType.ANY, interval)
                    : span;
        }
        List<?> items = role == Role.LIST_ITEM ? Conversions.asList(given) : null;
        if (items == null) {
            return converter.convert(type, given);
        } else if (items.size() > MAX_LIST_ITEMS) {
            throw new ConversionException("has more than the " + MAX_LIST_ITEMS + " items that an IN list may have");
        }
        return new ValueList(
                type,
                items.stream()
                        .map(item -> converter.convert(type, Json.plain(item)))
                        .toList());
    }

    /** The database takes {@code $amount} in {@code $amount / 100} for an integer, which 150.00 must not become. */
    private static Value operand(SqlType type, @Nullable Object given) {
        Object value = given instanceof String text
                ? text.isBlank() ? null : Objects.requireNonNullElse(Numbers.parse(text), text)
                : given;
        boolean hasPoint = value instanceof Double
                || value instanceof Float
                || (value instanceof BigDecimal number && number.scale() > 0);
        return Value.toCompare(hasPoint ? SqlType.ANY : type, value);
    }

    /** In {@code $id IS NULL OR id = $id}, a blank is null in both places if it is in the second. */
    private boolean isNull(int tested, @Nullable Object given) {
        if (!(given instanceof String text) || !text.isBlank()) {
            return given == null;
        }
        return IntStream.range(0, slots.size())
                .filter(slot -> slots.get(slot)
                        .placeholder()
                        .namesSameValueAs(slots.get(tested).placeholder()))
                .anyMatch(slot -> Conversions.convert(types.get(slot), given) == null);
    }

    /** Appends the statement for one document. */
    public BoundSql write(Argument[] arguments, BoundSql sql) {
        return write(arguments, slot -> null, sql);
    }

    /** The same, but a slot for which the function gives SQL gets that in place of its argument. */
    public BoundSql write(Argument[] arguments, IntFunction<@Nullable String> substitutes, BoundSql sql) {
        template.write(new SqlTemplate.Output() {
            @Override
            public void text(String text) {
                sql.text(text);
            }

            @Override
            public int itemCount(int slot) {
                return arguments[slot] instanceof ValueList list ? list.items().size() : 1;
            }

            @Override
            public void item(int slot, int item) {
                String substitute = substitutes.apply(slot);
                if (substitute != null) {
                    sql.text(substitute);
                    return;
                }
                Value value =
                        arguments[slot] instanceof ValueList list ? list.items().get(item) : (Value) arguments[slot];
                try {
                    if (slots.get(slot).role() == Role.NULL_TEST) {
                        sql.text(value.content() == null ? "NULL" : "1");
                    } else if (slots.get(slot).role() == Role.ROW_ITEM) {
                        sql.value(sql.dialect().types().toStore(types.get(slot), value));
                    } else {
                        sql.value(value);
                    }
                } catch (ConversionException e) {
                    throw invalid(slot, e);
                }
            }

            @Override
            public void noItems(int slot, boolean negated) {
                sql.dialect().endEmptyList(types.get(slot), negated, sql);
            }
        });
        return sql;
    }

    private InvalidValueException invalid(int slot, ConversionException e) {
        return new InvalidValueException(slots.get(slot).placeholder().text(), e.getMessage());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TypedSql that && slots.equals(that.slots) && types.equals(that.types);
    }

    @Override
    public int hashCode() {
        return types.hashCode();
    }
}
