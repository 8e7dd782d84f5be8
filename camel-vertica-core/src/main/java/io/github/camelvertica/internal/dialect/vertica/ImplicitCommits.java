package io.github.camelvertica.internal.dialect.vertica;

import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import java.util.List;
import java.util.stream.IntStream;

/** The statements with which Vertica commits the open transaction. */
final class ImplicitCommits {
    /** A stored procedure, named or not, runs in a transaction of its own. */
    private static final String[] VERBS = {
        "CREATE", "ALTER", "DROP", "TRUNCATE", "GRANT", "REVOKE", "COMMENT", "COMMIT", "END", "CALL", "DO"
    };

    /** The meta-functions that change tables, their storage or their statistics as DDL does, though a SELECT calls them. */
    private static final String[] FUNCTIONS = {
        "ANALYZE_EXTERNAL_ROW_COUNT",
        "ANALYZE_HISTOGRAM",
        "ANALYZE_STATISTICS",
        "ANALYZE_STATISTICS_PARTITION",
        "BUILD_FLEXTABLE_VIEW",
        "COMPUTE_FLEXTABLE_KEYS",
        "COMPUTE_FLEXTABLE_KEYS_AND_BUILD_VIEW",
        "COPY_PARTITIONS_TO_TABLE",
        "COPY_TABLE",
        "DO_TM_TASK",
        "DROP_PARTITION",
        "DROP_PARTITIONS",
        "DROP_STATISTICS",
        "DROP_STATISTICS_PARTITION",
        "IMPORT_STATISTICS",
        "IMPORT_STATISTICS_PARTITION",
        "MAKE_AHM_NOW",
        "MATERIALIZE_FLEXTABLE_COLUMNS",
        "MOVE_PARTITIONS_TO_TABLE",
        "PARTITION_PROJECTION",
        "PARTITION_TABLE",
        "PURGE",
        "PURGE_PARTITION",
        "PURGE_PROJECTION",
        "PURGE_TABLE",
        "REBALANCE_TABLE",
        "REFRESH",
        "REFRESH_COLUMNS",
        "START_REFRESH",
        "SWAP_PARTITIONS_BETWEEN_TABLES"
    };

    private ImplicitCommits() {}

    static boolean include(SqlText statement) {
        Token verb = statement.first();
        if (verb.is("COPY")) {
            return !hasPair(statement, "COMMIT", "NO");
        } else if (verb.isAny("SELECT", "WITH")) {
            boolean makesTable = statement.mentions("INTO") && !statement.mentions("INSERT", "MERGE");
            return makesTable || hasPair(statement, "(", FUNCTIONS);
        }
        return verb.isAny(VERBS);
    }

    private static boolean hasPair(SqlText statement, String second, String... firsts) {
        List<Token> code = statement.code();
        return IntStream.range(1, code.size())
                .anyMatch(i -> code.get(i).is(second) && code.get(i - 1).isAny(firsts));
    }
}
