package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Envelope;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.TableColumn;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The range of incremental keys that {@code delete+insert} deletes, as the options give it. */
public record Window(Bound start, Bound end, boolean missingAsNull) {
    record Bound(
            String option, @Nullable String text, @Nullable Placeholder header) {
        static Bound parse(String option, @Nullable String text) {
            Placeholder placeholder = Placeholder.ofOption(text);
            if (placeholder != null && !placeholder.isHeader()) {
                throw new IllegalArgumentException(option + " must be a value or a :#header, not a $field.");
            }
            return new Bound(option, placeholder == null ? text : null, placeholder);
        }

        Value as(TableColumn key, @Nullable Object given) {
            try {
                return Value.toCompare(key.type(), given);
            } catch (ConversionException e) {
                throw new InvalidValueException(option, e.getMessage());
            }
        }
    }

    /** The bounds of one exchange. One without content is taken from the rows. */
    record Bounds(TableColumn key, Value start, Value end) {
        /** Whether {@link #check} is enough. If not, only the database can compare some bound with the keys. */
        boolean areCheckedInJava() {
            return Stream.of(start, end).allMatch(bound -> bound.content() == null || isComparable(bound));
        }

        private boolean isComparable(Value bound) {
            return bound.type().equals(key.type()) && Keys.isOrderedInJava(key.type());
        }

        /** A row outside the window would not be deleted when the load is repeated, and so be stored twice. */
        void check(Object incrementalKey) {
            if ((start.content() != null && isComparable(start) && Keys.compare(incrementalKey, start.content()) < 0)
                    || (end.content() != null
                            && isComparable(end)
                            && Keys.compare(incrementalKey, end.content()) > 0)) {
                throw outside();
            }
        }

        InvalidValueException outside() {
            return new InvalidValueException(key.name(), "is outside the window from intervalStart to intervalEnd");
        }

        /** Null if a bound is still open, because there were no rows. */
        @Nullable
        BoundSql condition(@Nullable Object least, @Nullable Object greatest, BoundSql sql) {
            Value from = start.content() == null ? Value.toCompare(key.type(), least) : start;
            Value to = end.content() == null ? Value.toCompare(key.type(), greatest) : end;
            return from.content() == null || to.content() == null
                    ? null
                    : sql.text(key.sql() + " >= ")
                            .value(from)
                            .text(" AND " + key.sql() + " <= ")
                            .value(to);
        }
    }

    public static Window parse(@Nullable String start, @Nullable String end, boolean missingAsNull) {
        return new Window(Bound.parse("intervalStart", start), Bound.parse("intervalEnd", end), missingAsNull);
    }

    /** Checks the bounds that are written in the URI. */
    public void validate(TableColumn key) {
        ordered(key, start.as(key, start.text()), end.as(key, end.text()));
    }

    Bounds boundsFor(TableColumn key, Envelope envelope) {
        return ordered(key, valueOf(start, key, envelope), valueOf(end, key, envelope));
    }

    private Value valueOf(Bound bound, TableColumn key, Envelope envelope) {
        Placeholder header = bound.header();
        return bound.as(key, header == null ? bound.text() : header.valueIn(Document.empty(envelope), missingAsNull));
    }

    /** An empty window would delete nothing, and each run would add its rows again. */
    private static Bounds ordered(TableColumn key, Value from, Value to) {
        if (from.content() != null
                && to.content() != null
                && from.type().equals(to.type())
                && Keys.isOrderedInJava(from.type())
                && Keys.compare(from.content(), to.content()) > 0) {
            throw new InvalidValueException("intervalStart", "is after intervalEnd");
        }
        return new Bounds(key, from, to);
    }
}
