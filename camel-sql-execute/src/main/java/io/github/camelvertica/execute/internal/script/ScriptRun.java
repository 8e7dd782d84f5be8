package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a script for one document at a time, and knows how far it got. */
public final class ScriptRun {
    private final Script script;
    private final Session session;

    private final boolean missingAsNull;

    /** Of the latest document: the number of the statement that is running, from 1, and of the last that is committed. */
    private int current;

    private int committed;

    private @Nullable TypedSql latestTyped;

    public ScriptRun(Script script, Session session, boolean missingAsNull) {
        this.script = script;
        this.session = session;

        this.missingAsNull = missingAsNull;
    }

    /** Fails now, before anything has run, if a later statement would lack a value. */
    public Document checked(Document document) {
        document.fields();
        script.placeholders().forEach(placeholder -> placeholder.valueIn(document, missingAsNull));
        return document;
    }

    /** @throws StepException that says which statement it was, and what stayed committed */
    public void run(Document document, Results results) {
        try {
            runStatements(document, results);
        } catch (SQLException e) {
            throw explain(session.failure(e));
        } catch (StepException e) {
            throw explain(e);
        }
    }

    private void runStatements(Document document, Results results) throws SQLException {
        current = 0;
        committed = 0;
        document.fields();
        List<Row> rows = null;
        Columns columns = Columns.NONE;
        long changed = -1;
        List<Map<String, Object>> reports = new ArrayList<>();
        for (ScriptStatement statement : script.statements()) {
            current++;
            TypedSql typed = script.typed(statement, session);
            latestTyped = typed;
            try (Execution execution =
                    start(statement, typed.write(typed.arguments(document, missingAsNull), session.sql()))) {
                boolean last = current == script.statements().size();
                rows = last && execution.hasRows() ? execution.allRows() : null;
                columns = execution.columns();
                long rowCount = execution.finish() + (rows == null ? 0 : rows.size());
                long updateCount =
                        statement.isReturning() ? rowCount : statement.isChange() ? execution.updateCount() : -1;
                if (updateCount >= 0) {
                    changed = Math.max(changed, 0) + updateCount;
                }
                if (results.wantsReports()) {
                    reports.add(report(statement, execution.hasRows() ? rowCount : -1, updateCount));
                }
            }
        }
        current = 0;
        script.cleanup().dropTemporary(session);
        results.add(document.fields(), columns, rows, changed, reports);
        if (script.commits()) {
            // Here, so that its failure too says what the earlier commits left.
            session.transaction().commit();
        }
    }

    private Execution start(ScriptStatement statement, BoundSql sql) throws SQLException {

        Execution execution;
        if (statement.commits()) {
            // Ourselves, because whether a failing one commits what came before differs from case to case.
            session.transaction().commit();
            committed = current - 1;
            execution = session.transaction().committing(() -> session.execute(sql));
        } else {
            execution = statement.isQuery() ? session.call(sql) : session.execute(sql);
        }
        if (statement.commits() || !session.transaction().isOpen()) {
            committed = statement.onlyReads() && !statement.commits() && committed == 0 ? 0 : current;
        }
        return execution;
    }

    private StepException explain(StepException failure) {
        int statements = script.statements().size();
        StepException placed = statements > 1 && current > 0
                ? failure.withDetail("That was statement " + current + " of " + statements + ".")
                : failure;
        if (committed > 0) {
            return placed.withDetail(
                    (committed == 1 ? "Statement 1" : "Statements 1 to " + committed) + " stayed committed.");
        }
        return statements > 1 && !(failure instanceof UnknownOutcomeException)
                ? placed.withDetail("No statement of this run stayed committed.")
                : placed;
    }

    /** Throws unless the latest document can be refused for this failure, which has been undone as far as it can be. */
    public void confirm(StepException failure, SqlFaults faults) throws SQLException {
        if (committed > 0) {
            throw failure;
        }
        if (failure instanceof StatementException refusal) {
            try {
                faults.check(refusal, current - 1, current == 0 ? null : latestTyped);
            } catch (StepException e) {
                throw explain(e);
            }
        }
    }

    /** A count is -1 if there is none. */
    private static Map<String, Object> report(ScriptStatement statement, long rowCount, long updateCount) {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("statement", statement.text().toString().strip());
        report.put("status", "success");
        if (rowCount >= 0) {
            report.put("rowCount", rowCount);
        }
        if (updateCount >= 0) {
            report.put("updateCount", updateCount);
        } else if (rowCount < 0) {
            report.put("message", statement.text().first().text().toUpperCase(Locale.ROOT) + " succeeded");
        }
        return report;
    }
}
