package io.github.camelvertica.load.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.load.internal.input.RowConverter;
import io.github.camelvertica.spi.Tables;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column that a load will make. Its type holds every value that was measured, and leaves room for later loads. */
public final class NewColumn {
    private static final int DIGITS = 38;
    private static final int SCALE = 18;
    private static final int NANOSECONDS = 9;
    private static final int LEAST_BYTES = 4_096;
    private static final int GROWTH = 4;
    private static final int MOST_BYTES_IN_CHARACTER = 4;
    private static final Set<Kind> NUMBERS = Set.of(Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT);
    private static final SqlType DOUBLE = SqlType.of(Kind.FLOAT, "");
    private static final SqlType TEXT = SqlType.of(Kind.TEXT, "");

    private final String name;
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private SqlType declared;
    private int wholeDigits;
    private int scale;
    private long bytes;
    private boolean fitsDouble = true;
    private boolean finite = true;
    private boolean hasMonths;
    private boolean fitsMicroseconds = true;

    /** @param declared a select's type for it, or {@link SqlType#ANY} */
    NewColumn(String name, SqlType declared) {
        this.name = name;
        this.declared = declared;
    }

    public String name() {
        return name;
    }

    boolean isVagueFor(Tables tables) {
        return tables.needsMeasuring(declared);
    }

    /** A value that nothing holds is passed over, and fails its document when that is loaded. */
    void measure(@Nullable Object given) {
        try {
            Object value = Json.plain(given);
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

    private void note(Object value) {
        SqlType own = RowConverter.isNested(value) ? SqlType.of(Kind.JSON, "") : Conversions.typeOf(value);
        byte[] stored = value instanceof byte[] binary
                ? binary
                : String.valueOf(RowConverter.exactly(TEXT, value)).getBytes(UTF_8);
        bytes = Math.max(bytes, stored.length);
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
                BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
                wholeDigits = Math.max(wholeDigits, exact.precision() - exact.scale());
                scale = Math.max(scale, exact.scale());
            }
        }
    }

    private void noteInterval(Interval interval) {
        fitsMicroseconds &= interval.time().toNanosPart() % 1_000 == 0;
        hasMonths |= interval.months() != 0;
    }

    private static boolean holds(SqlType type, Object value) {
        try {
            return !(RowConverter.exactly(type, value) instanceof String text)
                    || type.precision() == 0
                    || text.codePointCount(0, text.length()) <= type.precision();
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
        boolean asText =
                type.kind() == Kind.INTERVAL && (!fitsMicroseconds || (hasMonths && tables.needsMeasuring(type)));
        return tables.columnType(asText ? TEXT : type, (int) Math.min(room, Integer.MAX_VALUE));
    }

    private SqlType type(Tables tables) {
        if (declared.kind() == Kind.DECIMAL && isVagueFor(tables)) {
            return decimal();
        } else if (declared.kind() != Kind.ANY) {
            return declared;
        } else if (NUMBERS.containsAll(kinds) && !kinds.isEmpty() && !kinds.equals(Set.of(Kind.INTEGER))) {
            return kinds.contains(Kind.FLOAT) && fitsDouble ? DOUBLE : finite ? decimal() : TEXT;
        }
        Kind kind = kinds.equals(Set.of(Kind.DATE, Kind.TIMESTAMP))
                ? Kind.TIMESTAMP
                : kinds.size() == 1 ? kinds.iterator().next() : Kind.TEXT;
        return kind.isTemporal() && !fitsMicroseconds ? SqlType.sized(kind, "", 0, NANOSECONDS) : SqlType.of(kind, "");
    }

    private SqlType decimal() {
        int roomyScale = Math.max(scale, Math.min(SCALE, DIGITS - wholeDigits - GROWTH));
        return SqlType.sized(Kind.DECIMAL, "", Math.max(DIGITS, wholeDigits + roomyScale), roomyScale);
    }
}
