package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import java.sql.SQLException;

/** The rows that a query gives for one document after another, on one session. */
public interface RowSource {
    /** Runs the query for a document. */
    Execution open(Document document, Session session) throws SQLException;
}
