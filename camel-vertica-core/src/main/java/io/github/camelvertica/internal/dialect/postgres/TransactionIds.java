package io.github.camelvertica.internal.dialect.postgres;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.CommitOrder;
import io.github.camelvertica.spi.DialectSession;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Orders rows by {@code xmin}, the id of the transaction that wrote them. A position is the least id that may still be
 * running. A savepoint's id is greater than its transaction's, so it too stays above the position until the commit.
 */
final class TransactionIds implements CommitOrder {
    /** A row keeps only the low 32 bits of an id, and half of those values count as the future. */
    private static final long REACH = 2_000_000_000L;

    private static final String HORIZON =
            "SELECT pg_snapshot_xmin(s)::text::int8, pg_snapshot_xmin(s) < pg_snapshot_xmax(s)"
                    + " FROM pg_current_snapshot() s";

    /** Finds the table, or one that inherits from it or is its partition, if that is not an ordinary table. */
    private static final String NOT_ORDINARY =
            "::regclass::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = id)"
                    + " SELECT 1 FROM family JOIN pg_class ON oid = id WHERE relkind NOT IN ('r', 'p')";

    @Override
    public void check(String table, DialectSession session) throws SQLException {
        BoundSql others = session.sql()
                .text("WITH RECURSIVE family(id) AS (SELECT ")
                .stringParameter(table)
                .text(NOT_ORDINARY);
        if (!session.query(others).isEmpty()) {
            throw session.refusal(
                    "A view or a foreign table does not show which transaction wrote a row.", "Set incrementalKey.");
        }
    }

    @Override
    public Horizon horizon(DialectSession session) throws SQLException {
        @Nullable Object[] row = session.query(HORIZON).get(0);
        return new Horizon(((Number) requireNonNull(row[0])).longValue(), Boolean.TRUE.equals(row[1]));
    }

    /** Only {@code age} compares ids across a wraparound. A row that was frozen long ago may have any age, even a negative one. */
    @Override
    public String between(@Nullable Long from, long to) {
        return from == null
                ? "age(xmin) NOT BETWEEN 1 AND " + ageOf(to)
                : "age(xmin) > " + ageOf(to) + " AND age(xmin) <= " + ageOf(from);
    }

    /** As a subquery, so that it is worked out once. */
    private static String ageOf(long id) {
        return "(SELECT age('" + (id & 0xFFFF_FFFFL) + "'::xid))";
    }

    @Override
    public long reach() {
        return REACH;
    }
}
