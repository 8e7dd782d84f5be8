package io.github.camelvertica.internal.dialect.postgres;

import java.util.Optional;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** The fields of a server's error, which are the same in every language. It is loaded only for an error of this driver. */
final class ServerErrors {
    private ServerErrors() {}

    static Optional<String> constraintOf(Throwable error) {
        return Optional.ofNullable(error instanceof PSQLException server ? server.getServerErrorMessage() : null)
                .map(ServerErrorMessage::getConstraint);
    }
}
