package io.github.camelvertica.internal.dialect.redshift;

import io.github.camelvertica.internal.dialect.UnionKeyTable;
import io.github.camelvertica.internal.dialect.postgres.PostgresVendor;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Lexicon.Rule;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.spi.CheckpointLock;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.Sessions;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.spi.Traits.Trait;
import io.github.camelvertica.spi.TypeMapping;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Amazon Redshift, which is as PostgreSQL wherever this package says nothing else. */
final class RedshiftDialect implements Dialect {
    private static final Dialect POSTGRES = new PostgresVendor().dialect();

    private static final Lexicon LEXICON = Lexicon.of(Rule.BACKSLASH_ESCAPES, Rule.DOLLAR_QUOTES, Rule.NESTED_COMMENTS)
            .folding(Lexicon::lowerCaseAscii)
            .cuttingNamesAt(new RedshiftTables().maxNameBytes());

    /** With one more the driver closes the connection, which would pass for an outage. */
    private static final int MAX_PARAMETERS = 32_767;

    private static final Traits TRAITS = new Traits(
            MAX_PARAMETERS, 1_000, 10_000, Trait.TRANSACTIONS, Trait.PARAMETER_TYPES, Trait.STREAMS_IN_TRANSACTION);
    private static final KeyTable KEY_TABLE = new UnionKeyTable(200, MAX_PARAMETERS);
    private static final TypeMapping TYPES = new RedshiftTypes(POSTGRES.types());

    /** 1018 is for a table that is newer than the transaction's snapshot. */
    private static final Pattern CONFLICT = Pattern.compile(
            "^(ERROR: )?(1018|1023)\\b|Serializable isolation violation|conflict with concurrent transaction");

    private static final Pattern BAD_VALUE = Pattern.compile(
            "(?i)^(ERROR: )?(Value too long|Invalid (digit|input|data)|Numeric data overflow|Overflow|Divide by zero)");
    private static final Pattern NULL_REFUSED = Pattern.compile("^(ERROR: )?Cannot insert a NULL value");

    @Override
    public String name() {
        return "Redshift";
    }

    @Override
    public Lexicon lexicon() {
        return LEXICON;
    }

    @Override
    public Traits traits() {
        return TRAITS;
    }

    @Override
    public TypeMapping types() {
        return TYPES;
    }

    @Override
    public KeyTable keyTable() {
        return KEY_TABLE;
    }

    @Override
    public Tables tables() {
        return new RedshiftTables();
    }

    @Override
    public Loader loader() {
        return new RedshiftLoader();
    }

    @Override
    public Sessions sessions() {
        return new RedshiftSessions(POSTGRES.sessions());
    }

    /** Whatever fails on a compute node has the state of an internal error, so its message decides. */
    @Override
    public ErrorKind classify(SQLException error) {
        if (!"XX000".equals(error.getSQLState())) {
            return POSTGRES.classify(error);
        }
        String message = String.valueOf(error.getMessage());
        if (NULL_REFUSED.matcher(message).find()) {
            return ErrorKind.NULL_REFUSED;
        } else if (BAD_VALUE.matcher(message).find()) {
            return ErrorKind.BAD_VALUE;
        }
        return CONFLICT.matcher(message).find() ? ErrorKind.CONFLICT : ErrorKind.OTHER;
    }

    @Override
    public boolean commits(SqlText statement) {
        return statement.first().is("TRUNCATE");
    }

    /** The information schema lists only those that the user owns. */
    @Override
    public String schemasQuery() {
        return "SELECT nspname FROM pg_namespace";
    }

    @Override
    public CheckpointLock checkpointLock() {
        return new RedshiftCheckpointLock();
    }
}
