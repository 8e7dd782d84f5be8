package io.github.camelvertica.lookup.internal.plan;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.uri.TableQuery;
import io.github.camelvertica.lookup.Matches;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a lookup asks, before the database is known. Endpoints with equal lookups get equal results, so they share them.
 *
 * @param singleValue whether the output is {@code outputValue}
 */
public record Lookup(
        TableName table,
        List<KeyColumn> keys,
        @Nullable SqlSource where,
        SqlSource outputs,
        boolean singleValue,
        @Nullable SqlSource orderBy,
        Matches matches)
        implements TableQuery {
    /** Every word that it uses, in lower case. */
    public Set<String> names(Lexicon lexicon) {
        Set<String> names = text(lexicon).names();
        keys.forEach(key -> names.add(key.name().text().toLowerCase(Locale.ROOT)));
        return names;
    }

    /** The words that may be tables which it reads: its own, and any in a subquery. */
    Set<String> tables(Lexicon lexicon) {
        boolean subquery = text(lexicon).code().stream()
                        .filter(token -> token.isAny("FROM", "TABLE"))
                        .count()
                > 1;
        return subquery ? names(lexicon) : Set.of(table.key());
    }

    /** Whether an output depends on the other rows of the result, which a batch would add to. */
    boolean seesOtherRows(Lexicon lexicon) {
        SqlText list = outputs.clause(lexicon);
        return list.mentions("OVER")
                || list.first().isAny("DISTINCT", "TOP")
                || pagesItself(lexicon)
                || (orderBy != null && orderBy.clause(lexicon).mentions("OVER", "OFFSET"));
    }

    boolean pagesItself(Lexicon lexicon) {
        return orderBy != null && orderBy.clause(lexicon).mentions("LIMIT", "FETCH");
    }

    public void check(Lexicon lexicon, boolean preload) {
        SqlText list = outputs.clause(lexicon);
        if (singleValue && (list.items().size() > 1 || list.first().is("*"))) {
            throw new IllegalArgumentException(
                    "outputValue is one column or expression. For several, use outputFields.");
        } else if (preload && (seesOtherRows(lexicon) || text(lexicon).has(Token.Type.PLACEHOLDER))) {
            throw new IllegalArgumentException(
                    "preload reads the table once for all documents, so its outputs and order"
                            + " cannot have placeholders, DISTINCT or window functions.");
        }
    }
}
