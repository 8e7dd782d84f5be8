package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.Rounding;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.ValueCheck;
import org.jspecify.annotations.Nullable;

/** Converts values for one column, and refuses any that would not be stored as it is. */
public final class ColumnConverter {
    private final SqlType type;
    private final boolean rounds;
    private final ValueCheck check;

    public ColumnConverter(TableColumn column, boolean rounds, Tables tables) {
        this.rounds = rounds;
        type = column.type();
        ValueCheck own = tables.checkFor(column);
        if (type.kind() == Kind.INTERVAL || type.elementOrAny().kind() == Kind.INTERVAL) {
            IntervalLimit limit =
                    IntervalLimit.of(column.definition().declaration().replace("[]", ""));
            check = value -> {
                own.check(value);
                type.forEachScalar(value, (unused, interval) -> limit.check(interval));
            };
        } else {
            check = own;
        }
    }

    /** @throws ConversionException unless the column holds the value with nothing cut, and nothing rounded unasked */
    public @Nullable Object convert(@Nullable Object given) {
        if (given == null) {
            return null;
        }
        Value value = unchecked(given);
        Object content = value.content();
        if (!value.isHeld()) {
            throw value.notHeld();
        } else if (content != null) {
            check.check(content);
        }
        return content;
    }

    /** The value as it would be stored if the column were wide enough. */
    Value unchecked(Object given) {
        Value value = Value.convertToStore(type, given);
        return rounds ? new Value(value.type(), Rounding.toFit(value.type(), value.content())) : value;
    }
}
