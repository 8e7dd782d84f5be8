package io.github.camelvertica.execute.internal.batch;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.document.StepException;
import io.github.camelvertica.execute.internal.script.Results;
import io.github.camelvertica.execute.internal.script.ScriptRun;
import io.github.camelvertica.internal.input.Document;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the whole script for one document after another, which keeps their order and gives each its own result. */
public final class EachWriter implements ChunkWriter<Document> {
    private final ScriptRun run;
    private final Results results;
    private final @Nullable List<Document> written;

    public EachWriter(ScriptRun run, Results results, boolean replayable) {
        this.run = run;
        this.results = results;
        written = replayable ? new ArrayList<>() : null;
    }

    @Override
    public Document prepare(Document document) {
        return run.checked(document);
    }

    @Override
    public boolean fills(Document prepared) {
        return true;
    }

    @Override
    public void write(List<Document> chunk) throws SQLException {
        run.run(chunk.get(0));
        if (written != null) {
            written.add(chunk.get(0));
        }
    }

    @Override
    public void replay() throws SQLException {
        // Generated values in the results may come out differently this time.
        results.clear();
        for (Document document : requireNonNull(written)) {
            run.run(document);
        }
    }

    @Override
    public boolean failedHalfWay() {
        return run.hasCommitted();
    }

    @Override
    public StepException explain(StepException failure) {
        return run.explain(failure);
    }

    @Override
    public void close() {}
}
