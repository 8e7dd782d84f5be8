package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.MissingValueException;
import io.github.camelvertica.document.MultipleMatchesException;
import io.github.camelvertica.document.NoMatchException;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import java.util.List;

/** Whose fault a failure is. Nothing else decides that. */
public final class Blame {
    private Blame() {}

    /** Whether the fault lies in one document, so that others may still succeed. */
    public static boolean isDocuments(Throwable failure) {
        return failure instanceof DocumentException
                || (failure instanceof StatementException refused
                        && refused.getKind().blamesDocument());
    }

    /**
     * Whether a failure would have come whichever exchanges were in the transaction, so that splitting them is no use. A
     * denial is not one, since row-level security denies single rows.
     */
    public static boolean isOutage(Throwable failure) {
        return failure instanceof StatementException refused
                && switch (refused.getKind()) {
                    case UNREACHABLE,
                            POOL_EXHAUSTED,
                            CONNECTION_LOST,
                            OVERLOADED,
                            LOGIN,
                            UNTRUSTED,
                            TIMED_OUT,
                            STOPPED,
                            CANCELLED -> true;
                    default -> false;
                };
    }

    /** Whether a failure may come from a table that has changed since its types were read. */
    public static boolean mayBeOfOldTypes(Throwable failure) {
        if (failure instanceof BatchException batch) {
            return batch.getFailures().stream().anyMatch(failed -> mayBeOfOldTypes(failed.cause()));
        } else if (failure instanceof StatementException refused) {
            return refused.getKind() == ErrorKind.BAD_VALUE || refused.getKind().blamesSql();
        }
        return failure instanceof DocumentException
                && !(failure instanceof MissingValueException
                        || failure instanceof NoMatchException
                        || failure instanceof MultipleMatchesException);
    }

    /** Whether it is a {@link StatementException} of one of these kinds. */
    public static boolean isOfKind(Throwable failure, ErrorKind... kinds) {
        return failure instanceof StatementException refused && List.of(kinds).contains(refused.getKind());
    }
}
