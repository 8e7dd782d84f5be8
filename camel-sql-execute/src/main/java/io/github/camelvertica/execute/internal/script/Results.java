package io.github.camelvertica.execute.internal.script;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.step.Merge;
import io.github.camelvertica.internal.step.ResultShape;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the statements of one attempt have given so far. */
public final class Results {
    private static final String RESULT_QUERY = "resultQuery";

    private final ResultShape shape;
    private final boolean withReports;
    private final List<@Nullable Object> outputs = new ArrayList<>();
    private Columns columns = Columns.NONE;
    private long rowCount = -1;
    private long updateCount = -1;
    private boolean updateCountKnown = true;

    public Results(ResultShape shape, boolean withReports) {
        this.shape = shape;
        this.withReports = withReports;
    }

    public boolean wantsReports() {
        return withReports;
    }

    /**
     * Adds one document's outcome, or nothing if it throws.
     *
     * @param rows null if the last statement gives none
     * @param changed -1 if no statement counts its changes
     */
    void add(
            Map<?, ?> input,
            Columns columnsOfRows,
            @Nullable List<Row> rows,
            long changed,
            List<Map<String, Object>> reports) {
        List<@Nullable Object> own = new ArrayList<>();
        if (rows != null) {
            columns = columnsOfRows;
            shape.addOutputs(input, rows, own);
            rowCount = Math.max(rowCount, 0) + rows.size();
        }
        if (withReports) {
            own.replaceAll(
                    output -> Merge.with(requireNonNull((Map<?, ?>) output), RESULT_QUERY, Row.copyValue(reports)));
            if (own.isEmpty()) {
                own.add(Merge.with(input, RESULT_QUERY, Row.copyValue(reports)));
            }
        }
        outputs.addAll(own);
        if (changed >= 0) {
            addChanges(changed);
        }
    }

    /** @param changed -1 if the driver does not say */
    public void addChanges(long changed) {
        updateCountKnown &= changed >= 0;
        updateCount = Math.max(updateCount, 0) + changed;
    }

    /** Adds those of later documents. */
    public void addAll(Results later) {
        outputs.addAll(later.outputs);
        if (later.hasRows()) {
            columns = later.columns;
            rowCount = Math.max(rowCount, 0) + later.rowCount;
        }
        if (later.updateCount >= 0 || !later.updateCountKnown) {
            addChanges(later.updateCount());
        }
    }

    /** Empty results of the same shape. */
    public Results another() {
        return new Results(shape, withReports);
    }

    public void clear() {
        outputs.clear();
        rowCount = -1;
        updateCount = -1;
        updateCountKnown = true;
    }

    public boolean hasRows() {
        return rowCount >= 0;
    }

    public List<@Nullable Object> outputs() {
        return outputs;
    }

    public Columns columns() {
        return columns;
    }

    public long rowCount() {
        return rowCount;
    }

    public long updateCount() {
        return updateCountKnown ? updateCount : -1;
    }
}
