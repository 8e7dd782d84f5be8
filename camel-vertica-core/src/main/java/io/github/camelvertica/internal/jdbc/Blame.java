package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.jdbc.StatementException;

/** Whose fault a failure is. Nothing else decides that. */
public final class Blame {
    private Blame() {}

    /** Whether the fault lies in one document, so that others may still succeed. */
    public static boolean isDocuments(Throwable failure) {
        return failure instanceof DocumentException
                || (failure instanceof StatementException refused
                        && refused.getKind().blamesDocument());
    }
}
