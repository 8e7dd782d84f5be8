package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.sql.SelectList;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.spi.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A query with a copy, as text, of each column that the driver cannot read exactly. The copies come after the columns,
 * so that names and positions keep their meaning in the rest of the query.
 *
 * @param originals the position, from 0, of the column that each copy is of
 */
record TextCopies(String sql, List<Integer> originals) {
    /** @param copied the position, from 0, of each column that has a copy */
    record Prepared(@Nullable PreparedStatement statement, List<Integer> copied) {}

    /** Prepares a query, with copies if it needs any. */
    static Prepared prepare(String query, Connection connection, Dialect dialect) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(query);
        TextCopies copies;
        try {
            copies = of(query, RowReader.columnsOf(statement, dialect), dialect).orElse(null);
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
        if (copies == null) {
            return new Prepared(statement, List.of());
        }
        statement.close();
        return new Prepared(connection.prepareStatement(copies.sql()), copies.originals());
    }

    /** Empty if no column needs a copy, or none can be given one. */
    private static Optional<TextCopies> of(String query, Columns columns, Dialect dialect) {
        if (columns.types().stream()
                .noneMatch(type -> dialect.types().textReader(type).isPresent())) {
            return Optional.empty();
        }
        return SelectList.of(SqlText.scan(query, dialect.lexicon())).flatMap(list -> of(list, columns, dialect));
    }

    private static Optional<TextCopies> of(SelectList list, Columns columns, Dialect dialect) {
        List<String> copies = new ArrayList<>();
        List<Integer> originals = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (dialect.types().textReader(columns.types().get(i)).isPresent()) {
                SqlText expression = list.expression(i, columns.names());
                // A second marker would have no parameter.
                if (!expression.mentions("?")) {
                    originals.add(i);
                    copies.add("CAST(" + expression + " AS " + dialect.types().textType() + ") AS "
                            + dialect.lexicon().quote("#text" + copies.size()));
                }
            }
        }
        return copies.isEmpty() ? Optional.empty() : Optional.of(new TextCopies(list.with(copies), originals));
    }
}
