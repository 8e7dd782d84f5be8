package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.Sessions;
import io.github.camelvertica.spi.SqlAction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/** PostgreSQL's sessions, which PgBouncer hands from client to client between transactions. */
final class PostgresSessions implements Sessions {
    /**
     * Deferred triggers first, while the script's settings hold. The driver hangs up unless dates and the encoding stay
     * as it set them, which behind a pooler are not the session's defaults.
     */
    private static final String RESET = "SET CONSTRAINTS ALL IMMEDIATE; CLOSE ALL; UNLISTEN *;"
            + " RESET SESSION AUTHORIZATION; RESET ALL; DISCARD TEMP; SET DateStyle = ISO; SET client_encoding = UTF8;"
            + " SELECT pg_advisory_unlock_all()";

    /** What the rest of the transaction needs, such as the move of a checkpoint, and a pool may have set. */
    private static final List<String> KEPT = List.of("search_path", "role");

    private static final String[] SESSION_LOCKS = {
        "PG_ADVISORY_LOCK", "PG_ADVISORY_LOCK_SHARED", "PG_TRY_ADVISORY_LOCK", "PG_TRY_ADVISORY_LOCK_SHARED"
    };

    private static final Pattern SETS_CONFIG = Pattern.compile("(?i)\\bset_config\\b");

    @Override
    public boolean changesSession(Code statement) {
        return statement.at(0).is("LISTEN")
                || (statement.at(0).is("DO")
                        && SETS_CONFIG.matcher(statement.toString()).find())
                || IntStream.range(1, statement.size())
                        .anyMatch(i -> statement.at(i).is("(") && isLastingCall(statement, i));
    }

    /** The last argument of {@code set_config} says whether the setting ends with the transaction. */
    private static boolean isLastingCall(Code statement, int open) {
        Token function = statement.at(open - 1);
        return function.isAny(SESSION_LOCKS)
                || (function.is("SET_CONFIG")
                        && !statement.at(statement.closing(open) - 1).is("TRUE"));
    }

    @Override
    public boolean startsTemporaryName(Token token) {
        return token.is("PG_TEMP");
    }

    @Override
    public Optional<String> checkDeferred() {
        return Optional.of("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED");
    }

    @Override
    public Optional<String> dropTemporary(String kind, String name) {
        return Optional.of("DROP " + kind + " IF EXISTS pg_temp." + name + " CASCADE");
    }

    @Override
    public SqlAction beforeChanging(DialectSession session) throws SQLException {
        BoundSql reset = session.sql().text(RESET);
        for (String setting : KEPT) {
            // Unlike a SELECT, this leaves a later SET TRANSACTION possible.
            String value = String.valueOf(session.query("SHOW " + setting).get(0)[0]);
            reset.text(", set_config('" + setting + "', ")
                    .stringParameter(value)
                    .text(", false)");
        }
        return () -> session.update(reset);
    }

    @Override
    public void checkSessionStays(DialectSession session) throws SQLException {
        Object process = session.query("SELECT pg_backend_pid()").get(0)[0];
        if (isBehindPooler(session.connection(), ((Number) Objects.requireNonNull(process)).intValue())) {
            throw session.refusal(
                    "Behind a pooler such as PgBouncer, what this script sets or makes would stay in a session that others get.",
                    "Remove autoCommit=true, so that it is one transaction, or connect past the pooler.");
        }
    }

    /**
     * A pooler gives its clients process ids of its own.
     *
     * @param process the id that the server itself gives
     */
    static boolean isBehindPooler(Connection connection, int process) throws SQLException {
        return process != connection.unwrap(PGConnection.class).getBackendPID();
    }
}
