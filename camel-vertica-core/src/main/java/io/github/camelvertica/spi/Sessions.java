package io.github.camelvertica.spi;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Token;
import java.sql.SQLException;
import java.util.Optional;

/** What a database keeps for a connection or until a commit. */
public interface Sessions {
    Sessions STANDARD = new Sessions() {};

    /** A statement that checks the deferred constraints now, and leaves them deferred. Empty if there are none such. */
    default Optional<String> checkDeferred() {
        return Optional.empty();
    }

    /** Whether a statement leaves something that outlasts its transaction, in a way that only this database has. */
    default boolean changesSession(Code statement) {
        return false;
    }

    /** Whether a new table whose name starts with this token is temporary, though its statement does not say so. */
    default boolean startsTemporaryName(Token token) {
        return false;
    }

    /**
     * A statement that drops a temporary table or view if it is there, in the open transaction, and can never hit a
     * lasting one of the same name. Empty if only closing the connection is sure to.
     *
     * @param kind TABLE or VIEW
     * @param name quoted
     */
    default Optional<String> dropTemporary(String kind, String name) {
        return Optional.empty();
    }

    /**
     * Comes before statements that leave settings or objects in the session. Their connection is closed afterwards, but a
     * pooler keeps the server's session for other clients, so the action that this gives clears it before the commit.
     */
    default SqlAction beforeChanging(DialectSession session) throws SQLException {
        return SqlAction.NONE;
    }

    /** Refuses to go on if statements that commit alone may each get another session of the server. */
    default void checkSessionStays(DialectSession session) throws SQLException {}
}
