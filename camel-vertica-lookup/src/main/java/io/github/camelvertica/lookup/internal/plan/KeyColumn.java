package io.github.camelvertica.lookup.internal.plan;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One equality of the {@code keys} option. */
public record KeyColumn(Name name, Placeholder placeholder) {
    /** The most that every database takes. */
    private static final int MAX_DIGITS = 38;

    public static List<KeyColumn> parseAll(SqlSource keys) {
        return keys.scan(Lexicon.of()).items().stream().map(KeyColumn::parse).toList();
    }

    private static KeyColumn parse(SqlText item) {
        List<Token> code = item.code();
        if (item.first().isName()) {
            Name column = Name.parse(item.first().text());
            if (code.size() == 1) {
                return new KeyColumn(column, Placeholder.ofField(column.text()));
            } else if (code.size() == 3 && code.get(1).is("=") && code.get(2).type() == Token.Type.PLACEHOLDER) {
                return new KeyColumn(
                        column, requireNonNull(Placeholder.parse(code.get(2).text())));
            }
        }
        throw new IllegalArgumentException("'" + item.toString().strip() + "' in keys is not column, column=$field or"
                + " column=:#header. Any other condition goes in where.");
    }

    /**
     * The key as its column's type. A number that the column cannot hold is sent as it is, since the column may have been
     * widened by now. Any other such key becomes null, which matches nothing.
     *
     * @return null if the key itself is null
     * @throws InvalidValueException if it is not of the column's kind
     */
    @Nullable
    Value convert(SqlType type, @Nullable Object given) {
        try {
            Value value = Value.convert(type, given);
            if (value.content() == null) {
                return null;
            } else if (type.kind() == Kind.INTEGER
                    && value.content() instanceof BigDecimal number
                    && number.scale() > 0) {
                throw value.notHeld();
            } else if (!value.isHeld()) {
                boolean exact = type.kind() == Kind.INTEGER || type.kind() == Kind.DECIMAL;
                Value own = Value.convert(
                        SqlType.ANY,
                        value.content() instanceof BigDecimal number ? number.stripTrailingZeros() : value.content());
                return exact && own.type().precision() <= (own.type().kind() == Kind.INTEGER ? Long.SIZE : MAX_DIGITS)
                        ? own
                        : new Value(type, null);
            }
            // Where the column sets no scale, 1.5 and 1.50 must still be one key.
            return type.precision() == 0 && value.content() instanceof BigDecimal number
                    ? Value.convert(type, number.stripTrailingZeros())
                    : value;
        } catch (ConversionException e) {
            throw new InvalidValueException(placeholder.text(), e.getMessage());
        }
    }
}
