package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.spi.BoundSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs a script for one document at a time, and knows how far it got. */
public final class ScriptRun {
    private final Script script;
    private final Session session;
    private final Results results;
    private final boolean missingAsNull;

    /** Of the latest document: the number of the statement that is running, from 1, and of the last that is committed. */
    private int current;

    private int committed;

    public ScriptRun(Script script, Session session, Results results, boolean missingAsNull) {
        this.script = script;
        this.session = session;
        this.results = results;
        this.missingAsNull = missingAsNull;
    }

    /** Fails now, before anything has run, if a later statement would lack a value. */
    public Document checked(Document document) {
        document.fields();
        script.placeholders().forEach(placeholder -> placeholder.valueIn(document, missingAsNull));
        return document;
    }

    public void run(Document document) throws SQLException {
        current = 0;
        committed = 0;
        List<Row> rows = null;
        long changed = -1;
        List<Map<String, Object>> reports = new ArrayList<>();
        for (ScriptStatement statement : script.statements()) {
            current++;
            try (Execution execution = start(statement, statement.bind(document, missingAsNull, session))) {
                boolean last = current == script.statements().size();
                rows = last && execution.hasRows() ? execution.allRows() : null;
                long rowCount = execution.finish() + (rows == null ? 0 : rows.size());
                if (statement.isChange() && execution.updateCount() >= 0) {
                    changed = Math.max(changed, 0) + execution.updateCount();
                }
                if (results.wantsReports()) {
                    reports.add(report(statement, execution, rowCount));
                }
            }
        }
        results.add(document.fields(), rows, changed, reports);
    }

    private Execution start(ScriptStatement statement, BoundSql sql) throws SQLException {
        if (statement.changesSession()) {
            session.discardAfterwards();
        }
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
            committed = statement.isQuery() && !statement.commits() && committed == 0 ? 0 : current;
        }
        return execution;
    }

    /** Whether the latest document has left something behind that cannot be undone. */
    public boolean hasCommitted() {
        return committed > 0;
    }

    /** Says in a failure which statement it was, and what stayed committed. */
    public StepException explain(StepException failure) {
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

    /** Says that whatever fails next, such as the commit, is not a statement's doing. */
    public void finished() {
        current = 0;
    }

    private static Map<String, Object> report(ScriptStatement statement, Execution execution, long rowCount) {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("statement", statement.text().toString().strip());
        report.put("status", "success");
        if (execution.hasRows()) {
            report.put("rowCount", rowCount);
        } else if (statement.isChange() && execution.updateCount() >= 0) {
            report.put("updateCount", execution.updateCount());
        } else {
            report.put("message", statement.text().first().text().toUpperCase(Locale.ROOT) + " succeeded");
        }
        return report;
    }
}
