package io.github.camelvertica.internal.dialect.postgres;

import java.sql.SQLException;
import java.util.Optional;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** The fields of a server's error, which are the same in every language. It is loaded only for an error of this driver. */
final class ServerErrors {
    private ServerErrors() {}

    static Optional<String> constraintOf(Throwable error) {
        return detailsOf(error).map(ServerErrorMessage::getConstraint);
    }

    /** A syntax error in a value, such as a search query, has no position in any SQL, ours or a function's. */
    static boolean hasNoPositionInSql(SQLException error) {
        return detailsOf(error)
                .filter(details -> details.getPosition() == 0 && details.getInternalQuery() == null)
                .isPresent();
    }

    private static Optional<ServerErrorMessage> detailsOf(Throwable error) {
        return Optional.ofNullable(error instanceof PSQLException server ? server.getServerErrorMessage() : null);
    }
}
