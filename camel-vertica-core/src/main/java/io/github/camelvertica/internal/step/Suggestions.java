package io.github.camelvertica.internal.step;

import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.catalog.Catalog.Table;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.support.Causes;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the real tables or columns that a wrong name was probably meant to be. */
public final class Suggestions {
    private static final Logger LOG = LoggerFactory.getLogger(Suggestions.class);
    private static final int MOST = 3;

    private Suggestions() {}

    /**
     * A sentence that names them, if the error is about a name and something is near it.
     *
     * @param names the words of the statement, in lower case
     */
    static Optional<String> forError(StatementException error, Set<String> names, DataSource dataSource) {
        ErrorKind kind = error.getKind();
        if ((kind != ErrorKind.UNKNOWN_TABLE && kind != ErrorKind.UNKNOWN_COLUMN) || error.getCause() == null) {
            return Optional.empty();
        }
        // Each database words its message differently, but all of them repeat the name.
        String message = Causes.firstLineOf(error.getCause());
        List<String> suspects = names.stream()
                .filter(name -> Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                        .matcher(message)
                        .find())
                .toList();
        try {
            Catalog catalog = new Catalog(dataSource);
            List<String> nearest = kind == ErrorKind.UNKNOWN_TABLE
                    ? nearestTables(suspects, catalog)
                    : nearestColumns(suspects, names, catalog);
            return sentence(nearest);
        } catch (StatementException e) {
            LOG.debug("Could not read the catalog for a suggestion", e);
            return Optional.empty();
        }
    }

    /** The same for one wrong name, where the real ones are at hand. */
    public static Optional<String> among(List<String> real, String wrong) {
        return sentence(nearest(List.of(wrong.toLowerCase(Locale.ROOT)), real.stream(), name -> name)
                .toList());
    }

    private static Optional<String> sentence(List<String> nearest) {
        return nearest.isEmpty() ? Optional.empty() : Optional.of("Did you mean " + String.join(" or ", nearest) + "?");
    }

    private static List<String> nearestTables(List<String> suspects, Catalog catalog) {
        return nearest(suspects, catalog.tables().stream(), Table::name)
                .map(table -> table.schema() + "." + table.name())
                .toList();
    }

    private static List<String> nearestColumns(List<String> suspects, Set<String> names, Catalog catalog) {
        List<String> columns = catalog.tables().stream()
                .filter(table -> names.contains(table.name().toLowerCase(Locale.ROOT)))
                .flatMap(table -> catalog
                        .columns(new TableName(List.of(new Name(table.schema(), true), new Name(table.name(), true)))
                                .toString())
                        .stream())
                .map(Catalog.Column::name)
                .distinct()
                .toList();
        List<String> wrong =
                suspects.stream().filter(name -> !columns.contains(name)).toList();
        return nearest(wrong, columns.stream(), column -> column).toList();
    }

    private static <T> Stream<T> nearest(List<String> suspects, Stream<T> candidates, Function<T, String> nameOf) {
        Map<T, Integer> distances = new LinkedHashMap<>();
        candidates.forEach(candidate -> {
            String name = nameOf.apply(candidate).toLowerCase(Locale.ROOT);
            for (String suspect : suspects) {
                int limit = Math.min(Math.max(suspect.length(), name.length()) / 2, MOST);
                int distance = new LevenshteinDistance(limit).apply(suspect, name);
                if (distance >= 0) {
                    distances.merge(candidate, distance, Math::min);
                }
            }
        });
        return distances.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(MOST)
                .map(Map.Entry::getKey);
    }
}
