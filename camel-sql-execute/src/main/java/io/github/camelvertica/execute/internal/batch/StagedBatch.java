package io.github.camelvertica.execute.internal.batch;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.execute.internal.script.InsertRow;
import io.github.camelvertica.execute.internal.script.KeyedChange;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.execute.internal.script.SqlFaults;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * For a database that limits the writes of a transaction. Where a chunk would take many, its values are copied to a
 * staging table, and one statement over that table does what each document's would.
 */
final class StagedBatch {
    /** Fewer are sent as they are, which is quicker than staging. */
    private static final int MANY_WRITES = 20;

    private final ScriptStatement statement;
    private final List<SqlType> types;
    private final BatchForm direct;
    private final SqlFaults faults;
    private final WriteLimit limit;
    private final Session session;

    private boolean considered;
    private @Nullable StagingTable staging;

    StagedBatch(
            ScriptStatement statement,
            TypedSql sql,
            BatchForm direct,
            SqlFaults faults,
            WriteLimit limit,
            Session session) {
        this.statement = statement;
        this.types = sql.types();
        this.direct = direct;
        this.faults = faults;
        this.limit = limit;
        this.session = session;
    }

    long send(List<BatchForm.Prepared> chunk) throws SQLException {
        boolean many = direct.writesFor(chunk) >= MANY_WRITES;
        // The DDL commits, so it must come before the first write, if this chunk or a later one may need it.
        if (!considered
                && (many || chunk.size() >= direct.documentsPerChunk())
                && session.transaction().holdsNothing()) {
            considered = true;
            staging = givesTheSameResult() ? stageIfAllowed() : null;
        }
        StagingTable table = staging;
        if (!many || table == null) {
            return sendDirectly(chunk);
        }
        List<@Nullable Object[]> rows = chunk.stream()
                .map(prepared -> table.rowOf(stored(prepared.arguments())))
                .toList();
        long total = 0;
        int start = 0;
        for (List<@Nullable Object[]> alike : Slices.runsOf(rows, (before, row) -> fits(before) == fits(row))) {
            List<BatchForm.Prepared> run = chunk.subList(start, start + alike.size());
            long count = fits(alike.get(0)) && run.size() > 1 ? sendStaged(run, alike, table) : sendDirectly(run);
            total = BatchForm.sum(total, count);
            start += alike.size();
        }
        return total;
    }

    private @Nullable StagingTable stageIfAllowed() throws SQLException {
        try {
            return StagingTable.create(requireNonNull(statement.table()), types, session);
        } catch (SQLException e) {
            if (session.dialect().classify(e) != ErrorKind.DENIED) {
                throw e;
            }
            session.transaction().rollback();
            return null;
        }
    }

    private static boolean fits(@Nullable Object[] row) {
        return row.length > 0;
    }

    private long sendDirectly(List<BatchForm.Prepared> chunk) throws SQLException {
        limit.spend(direct.writesFor(chunk));
        return direct.send(chunk);
    }

    /** A key's second document goes in a second statement, and so on, so that each row sees its changes in order. */
    private long sendStaged(List<BatchForm.Prepared> run, List<@Nullable Object[]> rows, StagingTable table)
            throws SQLException {
        KeyedChange change = statement.keyedChange();
        Map<Object, Integer> seen = new HashMap<>();
        int[] rounds = run.stream()
                .mapToInt(prepared ->
                        change == null ? 0 : seen.merge(change.key().of(prepared.arguments()), 1, Integer::sum) - 1)
                .toArray();
        int count = Arrays.stream(rounds).max().orElse(0) + 1;
        limit.spend(count);
        long first = table.copy(rows, rounds, count);
        long total = 0;
        for (int round = 0; round < count; round++) {
            total += session.update(session.sql()
                    .text(requireNonNull(over(table.name(), table.isRound(first + round), table::column))));
        }
        return total;
    }

    /** With the values that go straight into a column rounded as the database would round them. */
    private Argument[] stored(Argument[] arguments) {
        KeyedChange change = statement.keyedChange();
        Argument[] stored = arguments.clone();
        for (int slot = 0; slot < stored.length; slot++) {
            boolean whole = change == null
                    ? statement.slots().get(slot).role() == Slot.Role.ROW_ITEM
                    : change.storedSlots().contains(slot);
            if (whole && stored[slot] instanceof Value value) {
                stored[slot] = session.dialect().types().toStore(types.get(slot), value);
            }
        }
        return stored;
    }

    private @Nullable String over(String table, String condition, IntFunction<String> column) {
        InsertRow insert = statement.insertRow();
        KeyedChange change = statement.keyedChange();
        if (insert != null && insert.selectable()) {
            return insert.into() + "SELECT " + insert.values().with(column) + "\nFROM " + table + " WHERE " + condition;
        }
        return change == null ? null : change.over(table, condition, column);
    }

    /** Two rows may trade the values of a unique key in one statement, and not in two. */
    private boolean givesTheSameResult() throws SQLException {
        if (over("", "", slot -> "") == null
                || !types.stream().allMatch(type -> type.kind().isPlain())) {
            return false;
        }
        KeyedChange change = statement.keyedChange();
        if (change == null) {
            return true;
        }
        Lexicon lexicon = session.dialect().lexicon();
        TableRules rules = faults.rulesOf(change.key().table());
        return change.key().holdsFor(rules, lexicon)
                && rules.constraints().stream()
                        .filter(Constraint::isUnique)
                        .flatMap(constraint -> constraint.columns().stream())
                        .noneMatch(column -> change.assigned().stream().anyMatch(name -> name.finds(column, lexicon)));
    }
}
