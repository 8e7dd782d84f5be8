package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text that the server and the driver give for values. */
final class ResultText {
    private static final Pattern SEPARATOR = Pattern.compile("[- :]");
    private static final Pattern INTERVAL = Pattern.compile("(-?)(\\d+(?:[- :]\\d+){0,3}(?:\\.\\d+)?)");
    private static final List<String> UNITS = List.of("Year", "Month", "Day", "Hour", "Minute", "Second");
    private static final int FIRST_TIME_UNIT = UNITS.indexOf("Day");

    private ResultText() {}

    /** @throws ConversionException if the text is not of the type */
    static @Nullable Object parse(SqlType type, String text) {
        return type.kind() == Kind.INTERVAL ? interval(type, text) : Conversions.convert(type, text);
    }

    /** Gives the scalars in parsed JSON their type. Those of a ROW stay as JSON has them. */
    static @Nullable Object elements(SqlType type, @Nullable Object json) {
        if (json instanceof List<?> items) {
            List<@Nullable Object> typed = new ArrayList<>(items.size());
            items.forEach(item -> typed.add(elements(type, item)));
            return typed;
        }
        return switch (type.kind()) {
            case ARRAY, OTHER, ANY -> json;
            case FLOAT -> json == null ? null : Double.valueOf(json.toString());
            default -> json instanceof String text ? parse(type, text) : Conversions.convert(type, json);
        };
    }

    /** The type's name says which unit comes first, as in "Interval Hour to Minute". */
    private static Object interval(SqlType type, String text) {
        Matcher parts = INTERVAL.matcher(text.strip());
        if (!parts.matches()) {
            throw new ConversionException("is not an interval");
        }
        int unit = firstUnit(type);
        // The server leaves out the days when there are none.
        if (unit == FIRST_TIME_UNIT && text.contains(":") && !parts.group(2).contains(" ")) {
            unit++;
        }
        StringBuilder iso = new StringBuilder(parts.group(1)).append('P');
        for (String field : SEPARATOR.split(parts.group(2), -1)) {
            boolean startsTime = unit > FIRST_TIME_UNIT && iso.indexOf("T") < 0;
            iso.append(startsTime ? "T" : "")
                    .append(field)
                    .append(UNITS.get(unit++).charAt(0));
        }
        return CastNames.countsMonths(type) ? Period.parse(iso).normalized() : Duration.parse(iso);
    }

    private static int firstUnit(SqlType interval) {
        for (int unit = 0; unit < UNITS.size(); unit++) {
            if (interval.name().contains(UNITS.get(unit))) {
                return unit;
            }
        }
        return FIRST_TIME_UNIT;
    }
}
