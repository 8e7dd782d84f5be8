package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.execute.internal.script.ScriptRun;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.value.Argument;
import java.sql.SQLException;
import java.util.List;

/** Runs the whole script for one document after another, which keeps their order and gives each its own result. */
final class EachWriter extends DocumentWriter<Document> {
    private final ScriptRun run;
    private final int writesOfOneRun;

    EachWriter(Script script, Session session, Results results, boolean missingAsNull) {
        super(script, session, results, missingAsNull);
        run = new ScriptRun(script, session, missingAsNull);
        writesOfOneRun = script.mostWritesToOneTable();
    }

    @Override
    public Document prepare(Document document) {
        return run.checked(document);
    }

    @Override
    public int chunkSize() {
        return 1;
    }

    @Override
    public Object valuesOf(Document item) {
        return List.of();
    }

    @Override
    Argument[] argumentsOf(Document item, TypedSql statement) {
        return statement.arguments(item, missingAsNull);
    }

    @Override
    void write(List<Document> items, Results into) {
        limit.spend(writesOfOneRun);
        run.run(items.get(0), into);
    }

    @Override
    public void confirm(StepException refusal) throws SQLException {
        run.confirm(refusal, faults);
    }
}
