package io.github.camelvertica.internal.value;

import java.util.UUID;

/** A family of SQL types. Each names the Java class that its values have once they are converted. */
public enum Kind {
    /** {@code Boolean}. */
    BOOLEAN("a boolean"),
    /** {@code Long}. */
    INTEGER("an integer"),
    /** {@code BigDecimal}, never with a negative scale; a {@code Double} for NaN and the infinities. */
    DECIMAL("a decimal number such as 1234.5"),
    /** {@code Double}. */
    FLOAT("a floating-point number"),
    /** {@code String}. */
    TEXT("text"),
    /** {@code byte[]}. */
    BINARY("binary data (bytes or Base64 text)"),
    /** {@code UUID}. */
    UUID("a UUID"),
    /** {@code LocalDate}. */
    DATE("a date such as 2024-03-04"),
    /** {@code LocalTime}. */
    TIME("a time such as 13:30:00"),
    /** {@code OffsetTime}. */
    TIME_TZ("a time with an offset such as 13:30:00+02:00"),
    /** {@code LocalDateTime}. */
    TIMESTAMP("a timestamp without a zone such as 2024-03-04T13:30:00"),
    /** {@code OffsetDateTime} in UTC. */
    TIMESTAMP_TZ("a timestamp such as 2024-03-04T13:30:00Z"),
    /** {@link Interval}. */
    INTERVAL("an interval such as P1DT2H"),
    /** {@code String} of JSON, or a {@code Map} if the type has a {@link Structure}. */
    JSON("JSON"),
    /** {@code List} of the element type's values. */
    ARRAY("a list"),
    /** {@code String} that the database parses: enums, network addresses and the like. */
    OTHER("text"),
    /** The database did not say, so each value is sent as its own type. */
    ANY("a value that can be sent to the database");

    private final String description;

    Kind(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    public boolean isTemporal() {
        return switch (this) {
            case DATE, TIME, TIME_TZ, TIMESTAMP, TIMESTAMP_TZ -> true;
            default -> false;
        };
    }

    /** Whether two converted values are equal in Java exactly when they are equal in every database. */
    public boolean hasExactEquality() {
        return switch (this) {
            case BOOLEAN, INTEGER, DECIMAL, UUID, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> true;
            default -> false;
        };
    }

    /** Whether it is a single value of a class of ours, whose text we know. */
    public boolean isPlain() {
        return this != JSON && this != ARRAY && this != OTHER && this != ANY;
    }
}
