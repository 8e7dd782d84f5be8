package io.github.camelvertica.jdbc;

import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.document.Columns;
import io.github.camelvertica.sql.SelectList;
import io.github.camelvertica.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A query with a copy, as text, of each column that the driver cannot read exactly. The copies come after the columns,
 * so that names and positions keep their meaning in the rest of the query.
 *
 * @param originals the position, from 0, of the column that each copy is of
 */
record TextCopies(String sql, List<Integer> originals) {
    /** Empty if no column needs a copy, or none can be given one. */
    static Optional<TextCopies> of(String query, Columns columns, Dialect dialect) {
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
