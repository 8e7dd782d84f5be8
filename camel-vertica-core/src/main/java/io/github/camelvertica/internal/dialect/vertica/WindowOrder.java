package io.github.camelvertica.internal.dialect.vertica;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Makes a window place NULL where a query does. A query takes NULL as the lowest value of some types and the highest of
 * others, and cannot be told otherwise. A window takes it as the highest of every type, unless it is told.
 */
final class WindowOrder {
    private record SortKey(Code expression, boolean descending) {
        static SortKey of(Code item) {
            Token last = item.at(item.size() - 1);
            return new SortKey(last.isAny("ASC", "DESC") ? item.slice(0, item.size() - 1) : item, last.is("DESC"));
        }
    }

    private WindowOrder() {}

    /** Empty if a key's type depends on a document, or is one for which Vertica does not document the place of NULL. */
    static Optional<SqlText> matching(SqlText order, Dialect.Describer describer) throws SQLException {
        if (order.has(Token.Type.PLACEHOLDER) || order.mentions("NULLS")) {
            return Optional.empty();
        }
        List<SortKey> keys =
                new Code(order).split(",").stream().map(SortKey::of).toList();
        List<SqlType> types = describer.typesOf(
                keys.stream().map(key -> key.expression().toString()).collect(joining(", ")));
        StringJoiner placed = new StringJoiner(", ");
        for (int i = 0; i < keys.size(); i++) {
            boolean descending = keys.get(i).descending();
            String direction = descending ? " DESC" : " ASC";
            switch (types.get(i).kind()) {
                case INTEGER, DECIMAL, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL ->
                    direction += descending ? " NULLS LAST" : " NULLS FIRST";
                case FLOAT, BOOLEAN, TEXT -> {}
                default -> {
                    return Optional.empty();
                }
            }
            placed.add(keys.get(i).expression() + direction);
        }
        return Optional.of(SqlText.scan(placed.toString(), order.lexicon()));
    }
}
