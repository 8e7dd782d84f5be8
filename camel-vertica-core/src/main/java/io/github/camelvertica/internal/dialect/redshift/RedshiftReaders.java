package io.github.camelvertica.internal.dialect.redshift;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.camelvertica.internal.dialect.Readers;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.UnreadableValueException;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads the types for which Redshift's driver falls short of PostgreSQL's. */
final class RedshiftReaders {
    private static final Date FIRST_DAY_AD = Date.valueOf("0001-01-01");
    private static final SqlType TIME_TZ = SqlType.of(Kind.TIME_TZ, "timetz");

    private RedshiftReaders() {}

    /** The driver gives the ten days that the Gregorian calendar skipped as the ten after them. */
    static @Nullable Object date(ResultSet row, int column) throws SQLException {
        Date day = row.getDate(column);
        if (day != null
                && day.compareTo(FIRST_DAY_AD) < 0
                && !row.getString(column).contains("infinity")) {
            throw new UnreadableValueException(row, column, "has a date BC, which the driver gives as one AD");
        }
        LocalDate date = row.getObject(column, LocalDate.class);
        if (date == null || !Readers.mayBeMovedByCalendar(date)) {
            return date;
        }
        String text = row.getString(column);
        if (text.equals(date.toString())) {
            // In binary transfer the text is made from the same moved date.
            throw new UnreadableValueException(
                    row, column, "has a date of October 1582 that the driver may have moved");
        }
        return LocalDate.parse(text);
    }

    /**
     * From what the server sent, since the driver has no getter for an {@code OffsetTime}. That is text at first and,
     * once a statement has run a few times, binary: the microseconds of the day, then the seconds west of UTC.
     */
    static @Nullable Object timeWithZone(ResultSet row, int column) throws SQLException {
        byte[] sent = row.getBytes(column);
        if (sent == null) {
            return null;
        }
        try {
            if (sent[0] != 0) {
                return Conversions.convert(TIME_TZ, new String(sent, US_ASCII));
            }
            ByteBuffer binary = ByteBuffer.wrap(sent);
            return OffsetTime.of(
                    LocalTime.ofNanoOfDay(binary.getLong() * 1_000), ZoneOffset.ofTotalSeconds(-binary.getInt()));
        } catch (ConversionException | DateTimeException e) {
            throw new UnreadableValueException(row, column, "has a time that Java lacks, such as 24:00:00");
        }
    }
}
