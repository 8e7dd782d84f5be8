package io.github.camelvertica.internal.dialect.redshift;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.spi.Sessions;

/** Redshift's sessions, which statements change as they do PostgreSQL's. Only closing the connection clears one. */
record RedshiftSessions(Sessions postgres) implements Sessions {
    @Override
    public boolean changesSession(Code statement) {
        return postgres.changesSession(statement);
    }

    @Override
    public boolean startsTemporaryName(Token token) {
        return token.is("#") || postgres.startsTemporaryName(token);
    }
}
