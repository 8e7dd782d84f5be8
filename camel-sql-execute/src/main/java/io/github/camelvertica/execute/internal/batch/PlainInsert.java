package io.github.camelvertica.execute.internal.batch;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.internal.dialect.MultiRowInsert;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.step.StepExchange;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the few documents of one or several exchanges at once: all of them, or none. */
public final class PlainInsert {
    private static final long MAX_BYTES = 2 << 20;

    private final Script script;
    private final ScriptStatement statement;

    private final CachedMetadata<Boolean> refersToItself;

    /** Set once the table is found to refer to itself, or not to count a row for each document, as with some triggers. */
    private volatile boolean unshared;

    private PlainInsert(Script script) {
        this.script = script;
        statement = script.last();
        TableName table = requireNonNull(statement.insertRow()).table();
        refersToItself = new CachedMetadata<>(session -> TableRules.refersToItself(table, session));
    }

    /** Null unless the script is one insert of one row, which gives nothing back. */
    public static @Nullable PlainInsert of(Script script) {
        ScriptStatement only = script.only();
        return only != null
                        && only.insertRow() != null
                        && only.isBatchable()
                        && !script.cleanup().isNeeded()
                ? new PlainInsert(script)
                : null;
    }

    /** How many documents one statement takes; 0 if they would go as a JDBC batch, or a list may make a row longer. */
    static int rowsPerStatement(ScriptStatement statement, Dialect dialect) {
        boolean repeats = statement.insertRow() != null
                && dialect.traits().valuesPerInsert() > 0
                && statement.slots().stream().noneMatch(slot -> slot.role() == Slot.Role.LIST_ITEM);
        return repeats ? MultiRowInsert.rowsPerStatement(statement.slots().size(), dialect) : 0;
    }

    /** Whether each exchange of a group would end as it would alone, and know its own count. */
    public boolean canShare() {
        return !unshared;
    }

    /** Whether they go in one statement, which needs no transaction. Only lists are counted, since that costs nothing. */
    public boolean isOneStatement(List<StepExchange> calls, Dialect dialect) {
        long documents = 0;
        SizeEstimator size = new SizeEstimator(MAX_BYTES);
        for (StepExchange call : calls) {
            if (!call.body().isMany()) {
                documents++;
            } else if (call.message().getBody() instanceof Collection<?> list) {
                documents += list.size();
                size.add(list);
            } else {
                return false;
            }
        }
        return documents <= rowsPerStatement(statement, dialect) && !size.isFull();
    }

    /**
     * Gives each exchange's count of rows, or -1 if it is not known.
     *
     * @param results with no changes yet; it gets those of all the exchanges
     * @throws DocumentException before anything is sent, if a document is at fault
     */
    public long[] write(List<StepExchange> calls, Results results, Session session) throws SQLException {
        if (calls.size() > 1 && refersToItself.get(session)) {
            unshared = true;
            throw new StatementException(
                    "In one statement, a row could refer to one of a later exchange.", "They are written one by one.");
        }
        BatchWriter writer =
                new BatchWriter(script, session, results, calls.get(0).missingAsNull());
        List<BatchForm.Prepared> rows = new ArrayList<>();
        long[] counts = new long[calls.size()];
        for (int i = 0; i < counts.length; i++) {
            for (Document document : calls.get(i).body()) {
                rows.add(writer.prepare(document));
                counts[i]++;
            }
        }
        if (!rows.isEmpty()) {
            writer.write(rows, results);
        }
        long total = results.updateCount();
        if (total != rows.size()) {
            unshared = true;
            Arrays.fill(counts, counts.length == 1 || total == 0 ? total : -1);
        }
        return counts;
    }
}
