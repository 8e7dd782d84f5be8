package io.github.camelvertica.execute;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.document.Document;
import io.github.camelvertica.document.Row;
import io.github.camelvertica.failure.StepException;
import io.github.camelvertica.jdbc.Execution;
import io.github.camelvertica.jdbc.Session;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs a script for one document at a time, and knows how far it got. */
final class ScriptRun {
    private final Script script;
    private final Session session;
    private final Results results;
    private final boolean missingAsNull;

    /** Of the latest document: the number of the statement that is running, from 1, and of the last that is committed. */
    private int current;

    private int committed;

    ScriptRun(Script script, Session session, Results results, boolean missingAsNull) {
        this.script = script;
        this.session = session;
        this.results = results;
        this.missingAsNull = missingAsNull;
    }

    /** Fails now, before anything has run, if a later statement would lack a value. */
    Document checked(Document document) {
        document.fields();
        script.placeholders().forEach(placeholder -> placeholder.valueIn(document, missingAsNull));
        return document;
    }

    void run(Document document) throws SQLException {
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
            session.commit();
            committed = current - 1;
            execution = session.committing(() -> session.execute(sql));
        } else {
            execution = statement.isQuery() ? session.call(sql) : session.execute(sql);
        }
        if (statement.commits() || !session.inTransaction()) {
            committed = statement.isQuery() && !statement.commits() && committed == 0 ? 0 : current;
        }
        return execution;
    }

    /** Whether the latest document has left something behind that cannot be undone. */
    boolean hasCommitted() {
        return committed > 0;
    }

    /** Says in a failure which statement it was, and what stayed committed. */
    void explain(StepException failure) {
        int statements = script.statements().size();
        if (statements > 1 && current > 0) {
            failure.addToReason("That was statement " + current + " of " + statements + ".");
        }
        if (committed > 0) {
            failure.addToReason(
                    (committed == 1 ? "Statement 1" : "Statements 1 to " + committed) + " stayed committed.");
        } else if (statements > 1 && !(failure instanceof UnknownOutcomeException)) {
            failure.addToReason("No statement of this run stayed committed.");
        }
    }

    /** Says that whatever fails next, such as the commit, is not a statement's doing. */
    void finished() {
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
