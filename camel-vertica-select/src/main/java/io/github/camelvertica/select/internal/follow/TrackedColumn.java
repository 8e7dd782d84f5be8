package io.github.camelvertica.select.internal.follow;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Temporals;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.BoundSql;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The column that a consumer follows, as the database has it now. Both names are quoted. */
record TrackedColumn(String table, String sql, SqlType type) {
    /** The position before the first key. */
    static final String BEGINNING = "";

    /** The furthest that a local time is ahead of UTC. */
    private static final Duration LATEST_ZONE = Duration.ofHours(14);

    private static final Duration COARSEST_TICK = Duration.ofMillis(1);

    /** @throws StatementException if rows that are written after a poll may have the key of one that it read */
    static TrackedColumn describe(TableName table, Name key, Duration lag, Session session) throws SQLException {
        Lexicon lexicon = session.dialect().lexicon();
        SqlType type = session.columnsOf("SELECT " + key.sql(lexicon) + " FROM " + table.sql(lexicon))
                .types()
                .get(0);
        TrackedColumn column = new TrackedColumn(table.sql(lexicon), key.sql(lexicon), type);
        if (!Set.of(Kind.INTEGER, Kind.DECIMAL, Kind.TIMESTAMP, Kind.TIMESTAMP_TZ)
                .contains(type.kind())) {
            throw new StatementException(
                    "incrementalKey " + key + " is of type " + type.name() + ", which "
                            + (type.kind() == Kind.DATE ? "is too coarse to" : "cannot")
                            + " tell the rows of one poll from those of the next.",
                    "Follow an integer, decimal or timestamp column that grows with each write.");
        } else if (column.tick().compareTo(COARSEST_TICK) > 0 && column.tick().compareTo(lag) > 0) {
            throw new StatementException(
                    "incrementalKey " + key + " counts in steps of "
                            + column.tick().toMillis()
                            + " ms, which is too coarse to tell the rows of one poll from those of the next.",
                    "Set lag to at least one such step, or follow a finer column.");
        }
        return column;
    }

    /** How long a clock gives the same key. */
    Duration tick() {
        return type.kind().isTemporal() ? Duration.ofNanos(Temporals.nanosOfLastDigit(type.scale())) : Duration.ZERO;
    }

    /** Null for the beginning. */
    @Nullable
    Value parse(@Nullable String position, Checkpoint checkpoint) {
        try {
            return position == null || position.isBlank() ? null : Value.toCompare(type, position);
        } catch (ConversionException e) {
            throw checkpoint.unreadable(type.kind().description());
        }
    }

    static String position(@Nullable Value key) {
        return key == null
                ? BEGINNING
                : key.content() instanceof BigDecimal number ? number.toPlainString() : String.valueOf(key.content());
    }

    /**
     * The greatest key above the given one, or null. A time in the future is left until it comes: as the position, one
     * mistyped year would hide every later row.
     */
    @Nullable
    Value greatestAbove(@Nullable Value least, Session session) throws SQLException {
        OffsetDateTime now = OffsetDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
        Value limit = switch (type.kind()) {
            case TIMESTAMP_TZ -> Value.convert(SqlType.ANY, now);
            case TIMESTAMP -> Value.convert(SqlType.ANY, now.plus(LATEST_ZONE).toLocalDateTime());
            default -> null;
        };
        BoundSql query = session.sql()
                .text("SELECT MAX(" + sql + ") FROM " + table + " WHERE ")
                .append(between(least, limit, session, (key, condition) -> condition.value(key)));
        Object greatest = new SessionAdapter(session).query(query).get(0)[0];
        return greatest == null ? null : Value.toCompare(type, greatest);
    }

    /** The condition for the rows of one poll. */
    BoundSql range(@Nullable Value above, Value upTo, Session session) {
        return between(above, upTo, session, session.dialect().types()::writeBound);
    }

    /** A null bound is none. */
    private BoundSql between(
            @Nullable Value above, @Nullable Value upTo, Session session, BiConsumer<Value, BoundSql> writer) {
        BoundSql condition = session.sql().text(sql + (above == null ? " IS NOT NULL" : " > "));
        if (above != null) {
            writer.accept(above, condition);
        }
        if (upTo != null) {
            writer.accept(upTo, condition.text(" AND " + sql + " <= "));
        }
        return condition;
    }

    /** @param where the consumer's own condition, in brackets */
    boolean hasNull(@Nullable String where, Session session) throws SQLException {
        BoundSql query = session.sql()
                .text("SELECT 1 FROM " + table + " WHERE " + sql + " IS NULL" + (where == null ? "" : " AND " + where));
        return !new SessionAdapter(session).query(query.limit(1)).isEmpty();
    }

    /** Whether the first key is above the second. Null is below every key. */
    @SuppressWarnings("unchecked") // Each kind that is followed has a class that compares with itself.
    static boolean isAbove(@Nullable Value key, @Nullable Value other) {
        if (key == null || other == null) {
            return key != null;
        }
        Object one = requireNonNull(key.content());
        Object two = requireNonNull(other.content());
        return one instanceof Number
                ? new BigDecimal(one.toString()).compareTo(new BigDecimal(two.toString())) > 0
                : ((Comparable<Object>) one).compareTo(two) > 0;
    }
}
