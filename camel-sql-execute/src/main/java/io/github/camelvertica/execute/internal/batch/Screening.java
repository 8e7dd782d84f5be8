package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.step.Failures;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds, without savepoints and without writing the earlier documents again, those of a chunk of plain inserts that
 * the database refuses even on their own. More rows in the table could only make up for a missing reference.
 */
final class Screening<T> {
    private final ChunkWriter.Trial<T> trial;
    private final Session session;
    private final Failures failures;

    final List<Document> passedSources = new ArrayList<>();
    final List<T> passed = new ArrayList<>();

    Screening(ChunkWriter.Trial<T> trial, Session session, Failures failures) {
        this.trial = trial;
        this.session = session;
        this.failures = failures;
    }

    /** Starts and ends with an empty transaction. Where failures have nowhere to go, it stops at the first. */
    void screen(List<Document> sources, List<T> chunk) throws SQLException {
        if (failures.count() > 0 && !failures.areRejected()) {
            return;
        }
        StatementException refusal = tryOut(chunk);
        if (refusal == null || refusal.getKind() == ErrorKind.MISSING_REFERENCE) {
            passedSources.addAll(sources);
            passed.addAll(chunk);
        } else if (chunk.size() == 1) {
            failures.add(sources.get(0), refusal);
        } else {
            int middle = chunk.size() / 2;
            screen(sources.subList(0, middle), chunk.subList(0, middle));
            screen(sources.subList(middle, chunk.size()), chunk.subList(middle, chunk.size()));
        }
    }

    private @Nullable StatementException tryOut(List<T> chunk) throws SQLException {
        StatementException refusal = null;
        try {
            trial.write(chunk);
        } catch (SQLException e) {
            refusal = session.failure(e);
            if (!Blame.isDocuments(refusal)) {
                throw refusal;
            }
        }
        session.transaction().rollback();
        return refusal;
    }
}
