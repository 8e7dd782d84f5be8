package io.github.camelvertica.load.internal.apply;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * The SQL that folds the staged rows of each key into one, with the effect that they would have one after another. The
 * database does it, since only it knows which keys are equal and how versions sort. These rows of a key count:
 *
 * <ol>
 *   <li>none before the first that is at least as new as the stored row;
 *   <li>none before the last delete, once the {@link StaleDeletes} are left out;
 *   <li>of the rest, each that is at least as new as the writes before it.
 * </ol>
 *
 * Each field then comes from the last of them that has it.
 */
final class FoldSql {
    /** The place of every folded row. */
    static final long FOLDED = -1;

    private final StagedRows staged;
    private final TargetTable table;
    private final String row;
    private final String place;
    private final String shape;
    private final String byKey;

    FoldSql(StagedRows staged) {
        this.staged = staged;
        table = staged.destination.table();
        row = table.rowAlias();
        place = row + "." + staged.place.sql();
        shape = row + "." + staged.shape.sql();
        byKey = table.key().stream().map(this::valueOf).collect(joining(", ", "PARTITION BY ", ""));
    }

    /** The folded rows, once they are inserted. */
    String folded() {
        return "(SELECT * FROM " + staged.sql + " WHERE " + staged.place.sql() + " = " + FOLDED + ")";
    }

    /** @param marked whether some deletes have been marked as stale */
    String insert(boolean marked) {
        List<TableColumn> columns = new ArrayList<>();
        StringJoiner values = new StringJoiner(", ");
        StringJoiner marks = new StringJoiner(" || ");
        StringBuilder fixedMarks = new StringBuilder();
        for (int i = 0; i < table.columns().size(); i++) {
            TableColumn column = table.columns().get(i);
            String value = valueOf(column);
            if (staged.shapes.isPartial(i)) {
                String mark = staged.shapes.mark(shape, i);
                value = "FIRST_VALUE(" + value + ") " + upToHere(mark + " DESC, " + place + " DESC");
                marks.add("'" + fixedMarks + "'").add("MAX(" + mark + ") OVER (" + byKey + ")");
                fixedMarks.setLength(0);
            } else {
                fixedMarks.append(staged.shapes.isSupplied(i) ? '1' : '0');
            }
            if (staged.shapes.isSupplied(i)) {
                columns.add(column);
                values.add(value + " AS " + column.sql());
            }
        }
        String action = "CASE WHEN " + deletes() + " THEN '" + Shapes.DELETE + "' WHEN MAX(" + oneIf(deletes())
                + ") OVER (" + byKey + ") = 1 THEN '" + Shapes.REWRITE + "' ELSE '" + Shapes.WRITE + "' END";
        String fromLast = staged.spareName("from_last");
        String names = String.join(", ", TableColumn.sqlOf(columns)) + ", " + staged.shape.sql();
        return "INSERT INTO " + staged.sql + " (" + names + ", " + staged.place.sql() + ") SELECT " + names + ", "
                + FOLDED
                + " FROM (SELECT " + values + ", "
                + marks.add("'" + fixedMarks + "'").add(action) + " AS " + staged.shape.sql()
                + ", ROW_NUMBER() OVER (" + byKey + " ORDER BY " + place + " DESC) AS " + fromLast
                + " FROM " + counting(marked) + ") " + row + " WHERE " + fromLast + " = 1";
    }

    /** What follows FROM in a query for the rows that count. */
    private String counting(boolean marked) {
        String lastDelete = staged.spareName("last_delete");
        String sinceDelete = place + " >= " + lastDelete;
        String numbered = "(SELECT " + row + ".*, MAX(CASE WHEN " + deletes() + " THEN " + place + " ELSE 0 END) OVER ("
                + byKey + ") AS " + lastDelete;
        Optional<String> notOlder = table.notOlder(row, "t");
        if (notOlder.isEmpty()) {
            return numbered + " FROM " + staged.sql + " " + row + ") " + row + " WHERE " + sinceDelete;
        }
        String rank = staged.spareName("rank");
        String reached = staged.spareName("reached");
        String highest = staged.spareName("highest");
        return "(SELECT " + row + ".*, MAX(CASE WHEN " + deletes() + " THEN 0 ELSE " + rank + " END) " + upToHere(place)
                + " AS " + highest + " FROM " + numbered + ", " + versionRank() + " AS " + rank
                + ", MAX(" + oneIf(notOlder.get()) + ") " + upToHere(place) + " AS " + reached
                + " FROM " + staged.sql + " " + row + " LEFT JOIN " + table.sql() + " t ON " + table.sameKey("t")
                + (marked ? " WHERE " + StaleDeletes.isUnmarked(staged, place) : "")
                + ") " + row + " WHERE " + reached + " = 1 AND " + sinceDelete
                + ") " + row + " WHERE " + rank + " >= " + highest;
    }

    /** For each row of a key that is deleted, key by key and in order: the key's first place, its own, its version's rank, and 1 if it deletes. */
    String histories() {
        return "SELECT key_place, own_place, version_rank, deleting FROM (SELECT MIN(" + place + ") OVER (" + byKey
                + ") AS key_place, " + place + " AS own_place, " + versionRank() + " AS version_rank, "
                + oneIf(deletes())
                + " AS deleting, MAX(" + oneIf(deletes()) + ") OVER (" + byKey + ") AS deleted FROM " + staged.sql + " "
                + row
                + ") histories WHERE deleted = 1 ORDER BY key_place, own_place";
    }

    /** From 1, with a null the lowest. */
    private String versionRank() {
        String version = valueOf(Objects.requireNonNull(table.version()));
        return "DENSE_RANK() OVER (" + byKey + " ORDER BY " + oneIf(version + " IS NOT NULL") + ", " + version + ")";
    }

    private String upToHere(String order) {
        return "OVER (" + byKey + " ORDER BY " + order + " ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)";
    }

    private String deletes() {
        return staged.shapes.action(shape) + " = '" + Shapes.DELETE + "'";
    }

    private String valueOf(TableColumn column) {
        return row + "." + column.sql();
    }

    private static String oneIf(String condition) {
        return "CASE WHEN " + condition + " THEN 1 ELSE 0 END";
    }
}
