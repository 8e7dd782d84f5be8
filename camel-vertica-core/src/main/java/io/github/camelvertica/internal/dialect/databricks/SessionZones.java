package io.github.camelvertica.internal.dialect.databricks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.regex.Pattern;

/** The time zones of sessions. The driver gives an instant as the session's wall clock, and does not say whose that is. */
final class SessionZones {

    private static final Pattern MAY_SET_ZONE = Pattern.compile("(?i)\\bRESET\\b|TIME\\s*+ZONE");

    /** Not for longer, since others who use the pool may set the zone. */
    private static final Cache<Connection, ZoneId> KNOWN = Caffeine.newBuilder()
            .weakKeys()
            .expireAfterWrite(DatabricksDialect.METADATA_LIFETIME)
            .executor(Runnable::run)
            .build();

    private SessionZones() {}

    /** The zone of the session that gave these rows. */
    static ZoneId of(ResultSet rows) throws SQLException {
        Connection connection = DatabricksDriver.unwrapped(rows.getStatement().getConnection());
        ZoneId zone = KNOWN.getIfPresent(connection);
        if (zone == null) {
            try (Statement statement = connection.createStatement();
                    ResultSet answer = statement.executeQuery("SELECT current_timezone()")) {
                answer.next();
                zone = ZoneId.of(answer.getString(1), ZoneId.SHORT_IDS);
            }
            KNOWN.put(connection, zone);
        }
        return zone;
    }

    static void beforeStatement(String sql, Connection connection) {
        if (MAY_SET_ZONE.matcher(sql).find()) {
            KNOWN.invalidate(connection);
        }
    }
}
