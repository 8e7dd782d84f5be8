package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Lexicon.Rule;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.support.Causes;
import io.github.camelvertica.spi.CommitOrder;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.OpenTransactions;
import io.github.camelvertica.spi.Sessions;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.spi.Traits.Trait;
import io.github.camelvertica.spi.TypeMapping;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** PostgreSQL 15 and later. */
final class PostgresDialect implements Dialect {
    private static final Lexicon LEXICON = Lexicon.of(
                    Rule.ESCAPE_STRINGS,
                    Rule.CONTINUED_ESCAPES,
                    Rule.DOLLAR_QUOTES,
                    Rule.NESTED_COMMENTS,
                    Rule.QUESTION_MARK_OPERATOR,
                    Rule.ATOMIC_BLOCKS)
            .folding(Lexicon::lowerCaseAscii)
            .cuttingNamesAt(PostgresTables.MAX_NAME_BYTES);
    private static final Traits TRAITS = new Traits(
            65_535,
            1_000,
            2_000,
            Trait.TRANSACTIONS,
            Trait.SAVEPOINTS,
            Trait.PARAMETER_TYPES,
            Trait.STREAMS_IN_TRANSACTION);
    private static final TypeMapping TYPES = new PostgresTypes();

    /** The driver hangs up on a statement that sets what it relies on. */
    private static final Pattern REFUSED_SETTING = Pattern.compile("(DateStyle|client_encoding) parameter was changed");

    /** Only the message tells these from an outage. */
    private static final Pattern TLS_FAILURE = Pattern.compile(
            "does not support SSL|could not be verified by hostnameverifier|Could not open SSL root certificate");

    @Override
    public String name() {
        return "PostgreSQL";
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
        return new ArrayKeyTable();
    }

    @Override
    public DriverAdapter driver() {
        return new PostgresDriver();
    }

    @Override
    public Tables tables() {
        return new PostgresTables();
    }

    @Override
    public Loader loader() {
        return new PostgresLoader();
    }

    @Override
    public List<Constraint> constraints(TableName table, DialectSession session) throws SQLException {
        return PostgresConstraints.of(table, session);
    }

    @Override
    public Sessions sessions() {
        return new PostgresSessions();
    }

    @Override
    public ErrorKind classify(SQLException error) {
        return switch (String.valueOf(error.getSQLState())) {
            case "42P01" -> ErrorKind.UNKNOWN_TABLE;
            case "42601", "42602" -> isInAValue(error) ? ErrorKind.BAD_VALUE : ErrorKind.INVALID_SQL;
            case "42P18", "42725" -> ErrorKind.UNTYPED_PARAMETER;
            // A polymorphic function cannot take an untyped parameter; the state is that of any mismatch.
            case "42804" ->
                String.valueOf(error.getMessage()).contains("polymorphic")
                        ? ErrorKind.UNTYPED_PARAMETER
                        : ErrorKind.INVALID_SQL;
            case "2D000", "55P04" -> ErrorKind.NEEDS_AUTO_COMMIT;
            case "0A000" ->
                String.valueOf(error.getMessage()).contains("cached plan")
                        ? ErrorKind.STALE_STATEMENT
                        : ErrorKind.INVALID_SQL;
            case "08004", "08006" -> whyDisconnected(error);
            case "55P03" -> ErrorKind.CONFLICT;
            case "53300" -> ErrorKind.OVERLOADED;
            case "57P01", "57P02", "57P03", "57P05", "25P03" -> ErrorKind.CONNECTION_LOST;
            // RAISE EXCEPTION, as a trigger that checks rows does.
            case "P0001" -> ErrorKind.CONSTRAINT;
            default -> ErrorKind.ofStandardState(error);
        };
    }

    private static ErrorKind whyDisconnected(SQLException error) {
        String message = String.valueOf(error.getMessage());
        if (REFUSED_SETTING.matcher(message).find()) {
            return ErrorKind.INVALID_SQL;
        }
        return TLS_FAILURE.matcher(message).find() ? ErrorKind.UNTRUSTED : ErrorKind.ofStandardState(error);
    }

    @Override
    public Optional<String> brokenConstraint(SQLException error) {
        // A batch's exception has the server's as its cause.
        return Causes.of(error)
                .filter(PostgresDialect::isOfTheDriver)
                .map(ServerErrors::constraintOf)
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static boolean isInAValue(SQLException error) {
        return isOfTheDriver(error) && ServerErrors.hasNoPositionInSql(error);
    }

    /** Redshift's driver comes here too, where PostgreSQL's may be absent. */
    private static boolean isOfTheDriver(Throwable error) {
        return error.getClass().getName().startsWith("org.postgresql.");
    }

    /** {@code pg_dump} writes two commands that only guard {@code psql} against the dump. */
    @Override
    public SqlText sqlOfScript(SqlText script) {
        List<Token> sql = new ArrayList<>();
        boolean guard = false;
        for (int i = 0; i < script.tokens().size(); i++) {
            Token token = script.tokens().get(i);
            guard = guard
                    ? !token.endsLine()
                    : script.startsClientCommand(i) && script.after(i).isAny("restrict", "unrestrict");
            if (!guard) {
                sql.add(token);
            }
        }
        return new SqlText(sql, LEXICON);
    }

    @Override
    public Optional<CommitOrder> commitOrder() {
        return Optional.of(new TransactionIds());
    }

    @Override
    public Optional<OpenTransactions> openTransactions() {
        return Optional.of(new VirtualTransactions());
    }
}
