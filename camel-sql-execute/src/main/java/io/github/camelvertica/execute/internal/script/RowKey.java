package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.Collations;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.Value;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The placeholders that pick the only rows which a statement reads or writes. Documents with different keys therefore
 * cannot affect each other, but through a constraint between rows.
 */
public record RowKey(TableName table, List<Part> parts) {

    /** @param sql the column as the statement writes it */
    public record Part(Name column, String sql, int slot) {}

    /** Of an {@code INSERT ... (columns) VALUES (...) ON CONFLICT (key)} that leaves its key alone; else null. */
    static @Nullable RowKey ofUpsert(SqlText statement) {
        List<Token> tokens = statement.tokens();
        int on = statement.firstIndex(
                i -> tokens.get(i).is("ON") && statement.after(i).is("CONFLICT"));
        InsertRow insert =
                on < 0 || statement.mentions("SELECT", "FROM", "NEXTVAL") ? null : InsertRow.of(statement.slice(0, on));
        Code rest = new Code(statement.slice(Math.max(on, 0), tokens.size()));
        if (insert == null
                || insert.columns().size() != insert.items().size()
                || !rest.at(2).is("(")) {
            return null;
        }
        int close = Math.max(rest.closing(2), 3);
        Code action = rest.slice(close, rest.size());
        List<Part> parts = new ArrayList<>();
        for (Code column : rest.slice(3, close).split(",")) {
            String name = column.at(0).name();
            int item = IntStream.range(0, insert.columns().size())
                    .filter(i -> insert.columns().get(i).text().equalsIgnoreCase(name))
                    .findFirst()
                    .orElse(-1);
            boolean assigned = IntStream.range(0, action.size())
                    .anyMatch(i -> action.at(i).name().equalsIgnoreCase(name)
                            && action.at(i - 1).isAny("SET", ",", "("));
            if (column.size() != 1 || item < 0 || insert.items().get(item).slot() < 0 || assigned) {
                return null;
            }
            parts.add(new Part(
                    column.name(0),
                    column.at(0).text(),
                    insert.items().get(item).slot()));
        }
        return InsertRow.callsOnlyHarmlessFunctions(action) ? new RowKey(insert.table(), parts) : null;
    }

    /** Whether the table has the key's columns, and works none of them out from others. */
    public boolean holdsFor(TableRules rules, Lexicon lexicon) {
        return parts.stream()
                .allMatch(part -> rules.column(part.column(), lexicon)
                        .filter(column -> !column.generated() || column.defaultValue() == null)
                        .isPresent());
    }

    /** Equal for two documents if a database could take their keys for equal, whatever its collation. */
    public List<Object> of(Argument[] arguments) {
        return parts.stream()
                .map(part -> coarse((Value) arguments[part.slot()]))
                .toList();
    }

    private static Object coarse(Value value) {
        Object content = value.content();
        if (content instanceof Number number) {
            // Adding zero makes a negative zero positive.
            return value.type().kind() == Kind.FLOAT || !Double.isFinite(number.doubleValue())
                    ? (Object) (number.doubleValue() + 0.0)
                    : new BigDecimal(number.toString()).stripTrailingZeros();
        } else if (content instanceof String text && value.type().kind() == Kind.TEXT) {
            return Collations.fold(text);
        } else if (content instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        return content != null && value.type().kind().hasExactEquality() ? content : "";
    }
}
