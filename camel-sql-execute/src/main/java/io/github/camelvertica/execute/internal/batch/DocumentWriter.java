package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.RowKey;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.execute.internal.script.ScriptStatement;
import io.github.camelvertica.execute.internal.script.SqlFaults;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.step.isolation.IsolatedWriter;
import io.github.camelvertica.internal.step.isolation.SeenKeys;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** What the ways to write many documents share: their results, and what the script's words say about refusals. */
public abstract class DocumentWriter<T> implements IsolatedWriter<T> {

    final Script script;
    final Session session;
    final boolean missingAsNull;
    final SqlFaults faults;
    final WriteLimit limit;
    private final Results results;
    private Results latest;

    DocumentWriter(Script script, Session session, Results results, boolean missingAsNull) {
        this.script = script;
        this.session = session;
        this.results = results;
        this.missingAsNull = missingAsNull;
        faults = new SqlFaults(script, session);
        limit = new WriteLimit(session, script.commits());
        latest = results.another();
    }

    /** The fastest that the script allows. */
    public static DocumentWriter<?> of(Script script, Session session, Results results, boolean missingAsNull)
            throws SQLException {
        return BatchWriter.suits(script, session) && !results.wantsReports()
                ? new BatchWriter(script, session, results, missingAsNull)
                : new EachWriter(script, session, results, missingAsNull);
    }

    abstract void write(List<T> items, Results into) throws SQLException;

    /** The values of the script's only statement. */
    abstract Argument[] argumentsOf(T item, TypedSql statement);

    @Override
    public final void write(List<T> items) throws SQLException {
        latest = results.another();
        limit.beginWrite();
        write(items, latest);
    }

    @Override
    public final void keep() {
        results.addAll(latest);
        limit.keep();
    }

    @Override
    public final void forget() {
        results.clear();
        limit.forget();
    }

    @Override
    public final boolean commitsEach() {
        return script.commits();
    }

    @Override
    public final Predicate<T> standsAlone() throws SQLException {
        if (onlyInserts() || script.statements().stream().allMatch(ScriptStatement::isQuery)) {
            return item -> true;
        }
        ScriptStatement only = script.only();
        RowKey key = only == null ? null : only.rowKey();
        if (key == null
                || !key.holdsFor(faults.rulesOf(key.table()), session.dialect().lexicon())) {
            return item -> false;
        }
        TypedSql typed = script.last().typed(session);
        SeenKeys seen = new SeenKeys();
        return item -> {
            try {
                return seen.add(key.of(argumentsOf(item, typed)));
            } catch (DocumentException e) {
                // It writes nothing, wherever it stands.
                return true;
            }
        };
    }

    private boolean onlyInserts() {
        return script.statements().stream().allMatch(statement -> statement.insertRow() != null);
    }

    /** An earlier document may free a key, or add or remove a row that is referred to. */
    @Override
    public final boolean isFinal(StepException refusal) throws SQLException {
        ErrorKind kind = refusal instanceof StatementException refused ? refused.getKind() : ErrorKind.BAD_VALUE;
        if (kind != ErrorKind.MISSING_REFERENCE) {
            return kind != ErrorKind.DUPLICATE_KEY || onlyInserts();
        }
        TableName table = script.last().table();
        return script.only() != null && table != null && faults.rulesOf(table).refersOnlyToOthers();
    }
}
