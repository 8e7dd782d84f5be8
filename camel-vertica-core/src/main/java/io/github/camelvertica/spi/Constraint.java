package io.github.camelvertica.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule by which the database is sure to refuse a new row.
 *
 * @param refusal how the database reports a row that breaks it
 * @param name empty if it is not known
 * @param columns as the catalog spells them
 */
public record Constraint(ErrorKind refusal, String name, List<String> columns, Rule rule) {

    /** What the columns must satisfy. */
    public sealed interface Rule {}

    /** The column has a value. */
    public record NotNull() implements Rule {}

    /** No other row has the same values. */
    public record Unique() implements Rule {}

    /**
     * The condition, on the unqualified columns, is not false.
     *
     * @param types of the columns, as a cast names them
     */
    public record Check(String condition, List<String> types) implements Rule {}

    /**
     * Another row has these values.
     *
     * @param table quoted; null if the row is one of the same table
     */
    public record Reference(@Nullable String table, List<String> columns) implements Rule {}

    public boolean isNotNull() {
        return rule instanceof NotNull;
    }

    public boolean isUnique() {
        return rule instanceof Unique;
    }

    public static Constraint notNull(String column) {
        return new Constraint(ErrorKind.NULL_REFUSED, column, List.of(column), new NotNull());
    }

    public static Constraint unique(String name, List<String> columns) {
        return new Constraint(ErrorKind.DUPLICATE_KEY, name, columns, new Unique());
    }

    /**
     * From a query whose columns are: a letter for the kind (u, c or f), the name, the list of columns, a check's
     * condition or the table referred to, and the list of a check's types or of the columns referred to.
     */
    public static List<Constraint> ofRows(List<@Nullable Object[]> rows) {
        return rows.stream().map(Constraint::ofRow).toList();
    }

    private static Constraint ofRow(@Nullable Object[] row) {
        String name = String.valueOf(row[1]);
        List<String> columns = texts(row[2]);
        return switch (String.valueOf(row[0])) {
            case "u" -> unique(name, columns);
            case "c" ->
                new Constraint(ErrorKind.CONSTRAINT, name, columns, new Check(String.valueOf(row[3]), texts(row[4])));
            default ->
                new Constraint(
                        ErrorKind.MISSING_REFERENCE, name, columns, new Reference((String) row[3], texts(row[4])));
        };
    }

    private static List<String> texts(@Nullable Object list) {
        return list instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }
}
