package io.github.camelvertica.internal.output;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.Interval;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Has Jackson fill a property as a load fills a column: it knows no {@code java.time}, and would cut 1.5 to 1. */
final class ExactValues {
    private ExactValues() {}

    static SimpleModule module() {
        SimpleModule module = new SimpleModule();
        add(module, Kind.TEXT, value -> value, String.class);
        add(module, Kind.UUID, value -> value, UUID.class);
        add(module, Kind.INTEGER, value -> exactly(Long.class, value), Long.class, long.class);
        add(module, Kind.INTEGER, value -> Math.toIntExact(exactly(Long.class, value)), Integer.class, int.class);
        add(
                module,
                Kind.INTEGER,
                value -> BigDecimal.valueOf(exactly(Long.class, value)).shortValueExact(),
                Short.class,
                short.class);
        add(module, Kind.DECIMAL, value -> exactly(BigDecimal.class, value).toBigIntegerExact(), BigInteger.class);
        add(module, Kind.DATE, value -> exactly(LocalDate.class, value), LocalDate.class);
        add(module, Kind.TIME, value -> value, LocalTime.class);
        add(module, Kind.TIME_TZ, value -> value, OffsetTime.class);
        add(module, Kind.TIMESTAMP, value -> value, LocalDateTime.class);
        add(module, Kind.TIMESTAMP_TZ, value -> value, OffsetDateTime.class);
        add(module, Kind.TIMESTAMP_TZ, value -> ((OffsetDateTime) value).toInstant(), Instant.class);
        add(module, Kind.TIMESTAMP_TZ, value -> ((OffsetDateTime) value).toZonedDateTime(), ZonedDateTime.class);
        add(module, Kind.INTERVAL, value -> exactly(Duration.class, ((Interval) value).toResult()), Duration.class);
        add(module, Kind.INTERVAL, value -> period(((Interval) value).toResult()), Period.class);
        return module;
    }

    private static Period period(Object interval) {
        return interval.equals(Duration.ZERO) ? Period.ZERO : exactly(Period.class, interval);
    }

    /** A conversion keeps a value that is too fine or too large in another class. */
    private static <T> T exactly(Class<T> type, Object converted) {
        if (!type.isInstance(converted)) {
            throw new ConversionException("would lose a part");
        }
        return type.cast(converted);
    }

    @SuppressWarnings("unchecked") // Each function gives its types.
    private static void add(SimpleModule module, Kind kind, Function<Object, Object> finish, Class<?>... types) {
        for (Class<?> type : types) {
            module.addDeserializer((Class<Object>) type, new Converted(SqlType.of(kind, ""), finish, type));
        }
    }

    private static final class Converted extends JsonDeserializer<Object> {
        private final SqlType type;
        private final Function<Object, Object> finish;
        private final Class<?> target;

        Converted(SqlType type, Function<Object, Object> finish, Class<?> target) {
            this.type = type;
            this.finish = finish;
            this.target = target;
        }

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            try {
                Object value = Conversions.convert(
                        type,
                        switch (parser.currentToken()) {
                            case VALUE_STRING -> parser.getText();
                            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
                            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                            case VALUE_EMBEDDED_OBJECT -> parser.getEmbeddedObject();
                            default -> throw new ConversionException("is not a single value");
                        });
                return value == null ? getNullValue(context) : finish.apply(value);
            } catch (ConversionException | ArithmeticException e) {
                return context.reportInputMismatch(target, "The value does not fit");
            }
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) throws JsonMappingException {
            return target.isPrimitive() ? context.reportInputMismatch(target, "The value is null") : null;
        }
    }
}
