package io.github.camelvertica.internal.dialect.databricks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Staging is an ordinary table beside the target, so a crash leaves it there. Its name says when it was made, and a
 * later load drops it once it is old.
 */
final class DeltaStaging {
    private static final Logger LOG = LoggerFactory.getLogger(DeltaStaging.class);
    private static final Pattern NAME = Pattern.compile(TableWriter.STAGING + "(\\d{10})_\\p{XDigit}{32}");

    /** Far longer than any load runs. */
    private static final Duration ABANDONED_AFTER = Duration.ofDays(2);

    /** The schemas, each with its server, that have been searched within the hour. */
    private static final Cache<String, Boolean> SEARCHED = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofHours(1))
            .executor(Runnable::run)
            .build();

    private DeltaStaging() {}

    static String create(TableName target, List<TableColumn> columns, DialectSession session) throws SQLException {
        String schema =
                new TableName(target.parts().subList(0, target.parts().size() - 1)).sql(DatabricksDialect.LEXICON);
        Connection connection = session.connection();
        String place = String.join(
                " ", connection.getMetaData().getURL(), connection.getCatalog(), connection.getSchema(), schema);
        if (SEARCHED.asMap().putIfAbsent(place, true) == null) {
            dropAbandoned(schema, session);
        }
        String staging = in(
                schema,
                TableWriter.uniqueName(TableWriter.STAGING + Instant.now().getEpochSecond() + "_"));
        // First, because a statement whose answer is lost may still have made the table.
        session.dropAfterwards(staging);
        session.define(session.dialect()
                .tables()
                .createTable(
                        staging, columns.stream().map(TableColumn::declaration).toList(), List.of()));
        return staging;
    }

    private static void dropAbandoned(String schema, DialectSession session) {
        long limit = Instant.now().minus(ABANDONED_AFTER).getEpochSecond();
        String show =
                "SHOW TABLES" + (schema.isEmpty() ? "" : " IN " + schema) + " LIKE '" + TableWriter.STAGING + "*'";
        try {
            for (@Nullable Object[] table : session.query(show)) {
                Matcher name = NAME.matcher(String.valueOf(table[1]));
                if (name.matches() && Long.parseLong(name.group(1)) < limit) {
                    session.dropAfterwards(in(schema, name.group()));
                }
            }
        } catch (SQLException e) {
            LOG.warn(
                    "Could not look for old staging tables. {}",
                    session.dialect().classify(e).reason());
        }
    }

    private static String in(String schema, String name) {
        return (schema.isEmpty() ? "" : schema + ".") + DatabricksDialect.LEXICON.quote(name);
    }
}
