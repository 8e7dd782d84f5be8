package io.github.camelvertica.internal.dialect.duckdb;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Lexicon.Rule;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.Sessions;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.spi.Traits.Trait;
import io.github.camelvertica.spi.TypeMapping;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DuckDB. */
final class DuckDbDialect implements Dialect {
    private static final Lexicon LEXICON = Lexicon.of(Rule.ESCAPE_STRINGS, Rule.DOLLAR_QUOTES, Rule.NESTED_COMMENTS);
    // A query costs about one scan however many keys it has, so batches are large.
    private static final Traits TRAITS = new Traits(65_535, 10_000, 1_000, Trait.TRANSACTIONS, Trait.PARAMETER_TYPES);
    private static final DuckDbTypes TYPES = new DuckDbTypes();
    private static final Pattern CONSTRAINT = Pattern.compile(
            "Constraint Error: (?:CHECK constraint failed on table .*? with expression (CHECK.*)|Duplicate key .* violates (primary key|unique) constraint)");

    private static final Pattern CATEGORY = Pattern.compile("([A-Z][A-Za-z ]*) Error: (.*)");

    @Override
    public String name() {
        return "DuckDB";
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
        return DuckDbDialect::unnest;
    }

    @Override
    public Tables tables() {
        return new DuckDbTables();
    }

    @Override
    public Loader loader() {
        return new DuckDbLoader();
    }

    @Override
    public List<Constraint> constraints(TableName table, DialectSession session) throws SQLException {
        return DuckDbConstraints.of(table, session);
    }

    @Override
    public Sessions sessions() {
        return new DuckDbSessions();
    }

    /** The driver sets no SQLSTATE, so the message's first words decide. */
    @Override
    public ErrorKind classify(SQLException error) {
        Matcher message = CATEGORY.matcher(String.valueOf(error.getMessage()));
        if (!message.find()) {
            return error instanceof SQLTimeoutException ? ErrorKind.CANCELLED : ErrorKind.ofStandardState(error);
        }
        String detail = message.group(2);
        return switch (message.group(1)) {
            case "Catalog" ->
                detail.matches("(Table|Schema) .* does not exist.*") ? ErrorKind.UNKNOWN_TABLE : ErrorKind.INVALID_SQL;
            case "Binder" ->
                detail.matches("(Referenced (update )?column|Table .* does not have a column).*")
                        ? ErrorKind.UNKNOWN_COLUMN
                        : detail.startsWith("Could not choose") ? ErrorKind.UNTYPED_PARAMETER : ErrorKind.INVALID_SQL;
            case "Parser", "Syntax", "Not implemented" -> ErrorKind.INVALID_SQL;
            case "Constraint" -> kindOfConstraint(detail);
            case "Conversion", "Out of Range", "Invalid Input", "Divide by Zero" -> ErrorKind.BAD_VALUE;
            case "TransactionContext" -> detail.matches("(?i).*conflict.*") ? ErrorKind.CONFLICT : ErrorKind.OTHER;
            case "Permission" -> ErrorKind.DENIED;
            case "INTERRUPT" -> ErrorKind.CANCELLED;
            default -> ErrorKind.ofStandardState(error);
        };
    }

    /** DuckDB's errors name no constraint, so this is a check's own text, or the kind of a key. */
    @Override
    public Optional<String> brokenConstraint(SQLException error) {
        return CONSTRAINT
                .matcher(String.valueOf(error.getMessage()))
                .results()
                .findFirst()
                .map(found ->
                        found.group(1) != null ? found.group(1) : found.group(2).toUpperCase(Locale.ROOT));
    }

    private static ErrorKind kindOfConstraint(String detail) {
        if (detail.startsWith("NOT NULL")) {
            return ErrorKind.NULL_REFUSED;
        } else if (detail.startsWith("Violates foreign key")) {
            return ErrorKind.MISSING_REFERENCE;
        }
        return detail.matches("(?i).*duplicate key.*") ? ErrorKind.DUPLICATE_KEY : ErrorKind.CONSTRAINT;
    }

    /** Several {@code unnest} calls in one select list advance together. */
    private static void unnest(List<String> names, List<List<Value>> keys, BoundSql sql) {
        sql.text("SELECT ");
        int width = names.size() - 1;
        for (int column = 0; column < width; column++) {
            SqlType type = keys.get(0).get(column).type();
            boolean integers = type.kind() == Kind.INTEGER;
            @Nullable Object[] values = new Object[keys.size()];
            for (int row = 0; row < values.length; row++) {
                Object content = keys.get(row).get(column).content();
                values[row] = content == null || integers ? content : DuckDbTypes.text(content);
            }
            sql.text("unnest(")
                    .cast(
                            () -> sql.parameter((statement, index) -> statement.setObject(
                                    index,
                                    statement.getConnection().createArrayOf(integers ? "BIGINT" : "VARCHAR", values))),
                            SqlType.arrayOf(type, ""))
                    .text(") AS " + names.get(column) + ", ");
        }
        sql.text("unnest(range(1, " + (keys.size() + 1) + ")) AS " + names.get(width));
    }
}
