package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Learns which fields the rows of a load have, so that the statements that apply them can leave out the rest. A row's
 * shape is text: for each column a 1 if it has the field and a 0 if not, and then a letter for what it does.
 */
final class Shapes {
    static final char WRITE = 'W';
    static final char DELETE = 'D';

    /** Of a row that stands for several: it deletes its key, and then inserts it again. */
    static final char REWRITE = 'R';

    private final TargetTable table;
    private final int width;
    private final BitSet supplied = new BitSet();
    private final BitSet lacking = new BitSet();
    private final char[] latest;
    private String first = "";
    private @Nullable String unusual;
    private boolean writes;
    private boolean deletes;

    Shapes(TargetTable table) {
        this.table = table;
        width = table.columns().size();
        latest = new char[width + 1];
    }

    /** Copies a row's values, with null for an absent field, and gives its shape; null if it is that of the first row. */
    @Nullable
    String note(@Nullable Object[] row, @Nullable Object[] values) {
        char action = Deletion.is(row) ? DELETE : WRITE;
        boolean changed = action != latest[width];
        latest[width] = action;
        for (int i = 0; i < width; i++) {
            char mark = row[i] instanceof Loader.Absent ? '0' : '1';
            changed |= mark != latest[i];
            latest[i] = mark;
            values[i] = mark == '0' ? null : row[i];
        }
        if (changed) {
            String shape = new String(latest);
            first = first.isEmpty() ? shape : first;
            unusual = shape.equals(first) ? null : shape;
            deletes |= action == DELETE;
            writes |= action == WRITE;
            for (int i = 0; i < width; i++) {
                if (latest[i] == '1') {
                    supplied.set(i);
                } else if (action == WRITE) {
                    lacking.set(i);
                }
            }
        }
        return unusual;
    }

    /** Whether the rows all do the same with the same fields. */
    boolean areAlike() {
        return !(writes && deletes) && !supplied.intersects(lacking);
    }

    boolean anyDeletes() {
        return deletes;
    }

    boolean isSupplied(int position) {
        return supplied.get(position);
    }

    /** The columns that any row has a field for, in the table's order. */
    int[] suppliedPositions() {
        return supplied.stream().toArray();
    }

    boolean isPartial(int position) {
        return supplied.get(position) && lacking.get(position);
    }

    /** SQL for a row's 1 or 0, given its column of shapes. */
    String mark(String shape, int position) {
        return "SUBSTRING(COALESCE(" + shape + ", '" + first + "'), " + (position + 1) + ", 1)";
    }

    /** SQL for a row's letter. */
    String action(String shape) {
        return mark(shape, width);
    }

    /**
     * @param shape the name of the relation's column of shapes, which it needs unless the rows {@link #areAlike}
     * @param folded whether each row stands for all of its key, as {@link FoldSql} makes them
     */
    Changes changesIn(BoundSql rows, String shape, boolean folded) {
        String own = table.rowAlias() + "." + shape;
        List<TableColumn> columns = new ArrayList<>();
        Map<TableColumn, String> partial = new HashMap<>();
        for (int position : suppliedPositions()) {
            columns.add(table.columns().get(position));
            if (isPartial(position)) {
                partial.put(table.columns().get(position), mark(own, position) + " = '1'");
            }
        }
        boolean mixed = writes && deletes;
        return new Changes(
                rows,
                columns,
                partial,
                mixed ? action(own) + " <> '" + DELETE + "'" : deletes ? null : Changes.ALL,
                mixed ? action(own) + " <> '" + WRITE + "'" : deletes ? Changes.ALL : null,
                folded);
    }
}
