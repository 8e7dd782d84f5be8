package io.github.camelvertica.jdbc;

import io.github.camelvertica.document.Document;
import java.sql.SQLException;

/** The rows that a query gives for one document after another, on one session. */
public interface RowSource {
    /** Runs the query for a document. */
    Execution open(Document document, Session session) throws SQLException;
}
