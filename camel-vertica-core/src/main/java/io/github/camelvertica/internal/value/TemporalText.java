package io.github.camelvertica.internal.value;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in ISO 8601, and in the variants of it that databases and their tools export. */
final class TemporalText {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendPattern("[ ]")
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** PostgreSQL puts the era last, and DuckDB after the day. */
    private static final Pattern DATE_AND_TIME = Pattern.compile(
            "(?i)(?<year>[+-]?\\d{4,9})-(?<month>\\d\\d)-(?<day>\\d\\d)(?<earlyEra> \\(BC\\))?"
                    + "(?:[T ](?<time>\\d[\\d:.]++(?: ?(?:Z|[+-][\\d:]++))?)(?: (?<utc>UTC|GMT)|\\[(?<zone>[^]]++)])?)?(?<lateEra> BC)?");

    private static final String COMMON_SHAPE = "0000-00-00T00:00:00";
    private static final int DATE_LENGTH = COMMON_SHAPE.indexOf('T');

    private TemporalText() {}

    /** A value of the class that the text spells, which need not be that of the kind. */
    static Temporal read(Kind kind, String text) {
        try {
            if (kind == Kind.TIME || kind == Kind.TIME_TZ) {
                return (Temporal) TIME.parseBest(text, OffsetTime::from, LocalTime::from);
            } else if (hasCommonShape(text)) {
                return readCommonShape(text);
            }
            Matcher parts = DATE_AND_TIME.matcher(text);
            return parts.matches()
                    ? read(parts)
                    : switch (text.toLowerCase(Locale.ROOT)) {
                        case "infinity", "+infinity" -> Temporals.infinity(kind, true);
                        case "-infinity" -> Temporals.infinity(kind, false);
                        default -> throw ConversionException.not(kind);
                    };
        } catch (DateTimeException quotesTheText) {
            throw ConversionException.not(kind);
        }
    }

    /** Files are full of plain dates and timestamps, which a formatter reads many times more slowly. */
    private static boolean hasCommonShape(String text) {
        if (text.length() != DATE_LENGTH && text.length() != COMMON_SHAPE.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            char found = text.charAt(i);
            char due = COMMON_SHAPE.charAt(i);
            if (due == '0' ? found < '0' || found > '9' : found != due && (due != 'T' || found != ' ')) {
                return false;
            }
        }
        return true;
    }

    private static Temporal readCommonShape(String text) {
        LocalDate date = LocalDate.of(pair(text, 0) * 100 + pair(text, 2), pair(text, 5), pair(text, 8));
        return text.length() == DATE_LENGTH ? date : date.atTime(pair(text, 11), pair(text, 14), pair(text, 17));
    }

    private static int pair(String digits, int at) {
        return (digits.charAt(at) - '0') * 10 + digits.charAt(at + 1) - '0';
    }

    private static Temporal read(Matcher parts) {
        int year = Integer.parseInt(parts.group("year"));
        boolean beforeCommonEra = parts.group("earlyEra") != null || parts.group("lateEra") != null;
        LocalDate date = LocalDate.of(
                beforeCommonEra ? 1 - year : year,
                Integer.parseInt(parts.group("month")),
                Integer.parseInt(parts.group("day")));
        if (parts.group("time") == null) {
            return date;
        }
        TemporalAccessor time = TIME.parse(parts.group("time"));
        ZoneId zone = parts.group("utc") != null
                ? ZoneOffset.UTC
                : parts.group("zone") == null ? null : ZoneId.of(parts.group("zone"));
        return inZone(date.atTime(LocalTime.from(time)), time.query(TemporalQueries.offset()), zone);
    }

    /** The instant that the offset or zone makes of a wall clock, or that clock if there is neither. */
    static Temporal inZone(LocalDateTime clock, @Nullable ZoneOffset offset, @Nullable ZoneId zone) {
        if (offset != null) {
            // Where the text has both an offset and a region, the offset counts.
            // It was right when it was written, even if the region's rules have changed since.
            if (zone instanceof ZoneOffset && !zone.equals(offset)) {
                throw new ConversionException("has two offsets from UTC");
            }
            return clock.atOffset(offset);
        } else if (zone == null) {
            return clock;
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(clock);
        if (offsets.size() != 1) {
            throw new ConversionException(
                    "is a time that its zone skips or repeats when the clocks change, and has no offset");
        }
        return clock.atOffset(offsets.get(0));
    }
}
