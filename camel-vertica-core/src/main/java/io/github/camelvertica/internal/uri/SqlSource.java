package io.github.camelvertica.internal.uri;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.Vendor;
import java.util.List;
import java.util.function.Consumer;

/**
 * The SQL of one option, before the database's rules are known.
 *
 * @param inline whether it came through a URI
 */
public record SqlSource(String option, String sql, boolean inline) {

    /** @throws IllegalArgumentException if it is malformed, or shows that Camel has changed it or failed to */
    public SqlText scan(Lexicon lexicon) {
        return checked(SqlText.scan(sql, lexicon));
    }

    /** The same, for SQL that is one clause of a statement. */
    public SqlText clause(Lexicon lexicon) {
        return checked(SqlText.clause(option, sql, lexicon));
    }

    /** Fails if the check does by every database's rules, so that most mistakes show without a connection. */
    public void checkWithAnyDialect(Consumer<Lexicon> check) {
        checkWithAny(dialect -> check.accept(dialect.lexicon()));
    }

    /** The same, for a check that needs more of a dialect than its lexicon. */
    public static void checkWithAny(Consumer<Dialect> check) {
        RuntimeException first = null;
        for (Vendor vendor : Vendors.all()) {
            try {
                check.accept(vendor.dialect());
                return;
            } catch (IllegalArgumentException | StatementException e) {
                first = first == null ? e : first;
            }
        }
        throw requireNonNull(first);
    }

    private SqlText checked(SqlText text) {
        if (text.code().isEmpty()) {
            throw new IllegalArgumentException(option + " has no SQL in it. " + (inline ? InlineSql.ADVICE : ""));
        } else if (inline && text.has(Token.Type.LINE_COMMENT)) {
            throw new IllegalArgumentException(option + " has a -- comment. Camel joins the lines of a URI, so it would"
                    + " swallow the rest, even in RAW(...). Use /* */. Or: " + InlineSql.ADVICE);
        }
        List<Token> tokens = text.tokens();
        for (int i = 0; i + 1 < tokens.size(); i++) {
            if (tokens.get(i + 1).is("{")
                    && List.of("$", "$simple").contains(tokens.get(i).text())) {
                throw new IllegalArgumentException(option
                        + " has a ${...}, which is not evaluated in SQL. Write $field or :#header to bind a value.");
            }
        }
        return text;
    }
}
