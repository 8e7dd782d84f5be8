package io.github.camelvertica.load.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.TextValues;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.Tables;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column that a load will make. Its type holds every value that was measured, and leaves room for later loads. */
public final class NewColumn {

    private static final int NANOSECONDS = 9;
    private static final int LEAST_BYTES = 4_096;
    private static final int GROWTH = 4;
    private static final int MOST_BYTES_IN_CHARACTER = 4;
    private static final Set<Kind> NUMBERS = Set.of(Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT);
    private static final SqlType DOUBLE = SqlType.of(Kind.FLOAT, "");
    private static final SqlType TEXT = SqlType.of(Kind.TEXT, "");

    /** What to make of text that spells a number, a boolean or a date. */
    enum TextRule {
        /** It stays text. */
        KEEP,
        /** It counts as that value, unless it would read back otherwise. */
        INFER,
        /** It counts as that value, since the column orders rows and "9" must come before "10". */
        ORDER
    }

    private final String name;
    private final TextRule rule;
    private final boolean rounds;
    private final Digits digits = new Digits();
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private SqlType declared;

    private long bytes;
    private boolean fitsDouble = true;
    private boolean finite = true;
    private boolean hasMonths;
    private boolean fitsMicroseconds = true;

    /** @param declared a select's type for it, or {@link SqlType#ANY} */
    NewColumn(String name, SqlType declared, TextRule rule, boolean rounds) {
        this.rounds = rounds;
        this.name = name;
        this.declared = declared;
        this.rule = rule;
    }

    public String name() {
        return name;
    }

    boolean isVagueFor(Tables tables) {
        return tables.needsMeasuring(declared);
    }

    /** A value that nothing holds is passed over, and fails its document when that is loaded. */
    void measure(@Nullable Object value) {
        try {
            if (value != null) {
                note(value);
                if (declared.kind() != Kind.ANY && !holds(declared, value)) {
                    // The route has changed the value since it was selected.
                    declared = SqlType.ANY;
                } else if (declared.kind() == Kind.INTERVAL) {
                    noteInterval(Interval.of(value));
                }
            }
        } catch (ConversionException failsWhenItIsLoaded) {
            // Nothing to learn from it.
        }
    }

    private void note(Object given) {
        byte[] stored = given instanceof byte[] binary
                ? binary
                : String.valueOf(Value.convertToStore(TEXT, given).content()).getBytes(UTF_8);
        bytes = Math.max(bytes, stored.length);
        // One value that is text settles it.
        boolean guesses = rule != TextRule.KEEP && !kinds.contains(Kind.TEXT);
        Object value = guesses && given instanceof String text ? TextValues.read(text, rule == TextRule.ORDER) : given;
        if (value == null) {
            return;
        }
        SqlType own = Conversions.isNested(value) ? SqlType.of(Kind.JSON, "") : Conversions.typeOf(value);
        kinds.add(own.kind());
        if (own.kind().isTemporal()) {
            fitsMicroseconds &= holds(own, value);
        } else if (own.kind() == Kind.INTERVAL) {
            noteInterval(Interval.of(value));
        } else if (value instanceof Number number) {
            fitsDouble = fitsDouble && holds(DOUBLE, number);
            if (own.kind() == Kind.FLOAT && !Double.isFinite(number.doubleValue())) {
                finite = false;
            } else {
                digits.add(number);
            }
        }
    }

    private void noteInterval(Interval interval) {
        fitsMicroseconds &= interval.time().toNanosPart() % 1_000 == 0;
        hasMonths |= interval.months() != 0;
    }

    private static boolean holds(SqlType type, Object value) {
        try {
            Value converted = Value.convertToStore(type, value);
            return converted.isHeld()
                    && (!(converted.content() instanceof String text)
                            || type.precision() == 0
                            || text.codePointCount(0, text.length()) <= type.precision());
        } catch (ConversionException e) {
            return false;
        }
    }

    /** The type as this database spells it. */
    String typeFor(Tables tables) {
        boolean sized = (declared.kind() == Kind.TEXT || declared.kind() == Kind.BINARY) && declared.precision() > 0;
        long room = sized
                ? (long) declared.precision() * (declared.kind() == Kind.TEXT ? MOST_BYTES_IN_CHARACTER : 1)
                : Math.max(LEAST_BYTES, bytes * GROWTH);
        SqlType type = type(tables);
        // A database that must see intervals first keeps months and days in different types.
        boolean asText = type.kind() == Kind.INTERVAL
                && ((!fitsMicroseconds && !rounds) || (hasMonths && tables.needsMeasuring(type)));
        return tables.columnType(asText ? TEXT : type, (int) Math.min(room, Integer.MAX_VALUE));
    }

    private SqlType type(Tables tables) {
        SqlType decimal = Digits.roomy(digits.whole(), digits.scale());
        if (declared.kind() == Kind.DECIMAL && isVagueFor(tables)) {
            return decimal;
        } else if (declared.kind() != Kind.ANY) {
            return portable(declared);
        } else if (NUMBERS.containsAll(kinds) && !kinds.isEmpty() && !kinds.equals(Set.of(Kind.INTEGER))) {
            // As text, numbers would sort and compare wrongly. One that a double does not hold fails its document.
            boolean asDouble =
                    (kinds.contains(Kind.FLOAT) && fitsDouble) || !finite || decimal.precision() > tables.maxDigits();
            return asDouble ? DOUBLE : decimal;
        }
        Kind kind = kinds.equals(Set.of(Kind.DATE, Kind.TIMESTAMP))
                ? Kind.TIMESTAMP
                : kinds.size() == 1 ? kinds.iterator().next() : Kind.TEXT;
        // As text, times would sort wrongly, so a key that is too fine fails its document instead.
        return kind.isTemporal() && !fitsMicroseconds && !rounds && rule != TextRule.ORDER
                ? SqlType.sized(kind, "", 0, NANOSECONDS)
                : SqlType.of(kind, "");
    }

    /** Only PostgreSQL takes a scale below zero or above the precision. */
    private static SqlType portable(SqlType type) {
        if (type.kind() == Kind.ARRAY) {
            return SqlType.arrayOf(portable(type.elementOrAny()), type.name());
        } else if (type.kind() != Kind.DECIMAL || type.precision() == 0) {
            return type;
        }
        int scale = Math.max(type.scale(), 0);
        return SqlType.sized(Kind.DECIMAL, type.name(), Math.max(type.precision() - type.scale(), 0) + scale, scale);
    }
}
