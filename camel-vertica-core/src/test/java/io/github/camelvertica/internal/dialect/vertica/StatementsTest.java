package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the dialect makes of a statement's text. */
class StatementsTest {
    private static final Dialect DIALECT = new VerticaVendor().dialect();

    /** A caret marks where the label is due. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT^ 1",
                " select^* from t",
                "(SELECT^ 1) UNION ALL (SELECT 2)",
                "INSERT^ INTO t SELECT 1",
                "UPDATE^ t SET n = 1",
                "DELETE^ FROM t",
                "MERGE^ INTO t USING s ON TRUE",
                "COPY^ t FROM STDIN",
                "-- SELECT\n/* SELECT */ DELETE^ FROM t",
                "WITH a AS (SELECT ')') SELECT^ * FROM a",
                "SELECT /*+LABEL(mine)*/ 1",
                "CREATE TABLE t AS SELECT 1",
                "/* why */ GRANT SELECT ON t TO ann",
                "SELECTED",
                ""
            })
    void theLabelFollowsTheVerb(String sql) {
        assertThat(DIALECT.labelled(sql.replace("^", ""), "a step"))
                .isEqualTo(sql.replace("^", " /*+LABEL('a step')*/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            public."Users" | public."Users"
            Ann's ?        | Ann''s ?
            a')*/ b /*/    | a'')* / b / * /
            a\\b           | a b
            """)
    void theLabelStaysText(String label, String written) {
        assertThat(DIALECT.labelled("SELECT 1", label)).isEqualTo("SELECT /*+LABEL('" + written + "')*/ 1");
    }

    @Test
    void theLabelIsCutAtAWholeCharacterWithin128Bytes() {
        assertThat(DIALECT.labelled("SELECT 1", "a" + "😀".repeat(40)))
                .isEqualTo("SELECT /*+LABEL('a" + "😀".repeat(31) + "')*/ 1");
    }

    @Test
    void theLabelReachesTheServer() {
        try (VerticaStandIn server = VerticaStandIn.start();
                Step step = new Step(server.accountUrl("public"), RunOptions.defaults("Ann's {fn x()} ?"))) {
            assertThat(step.column("SELECT $n + 1", 1)).containsExactly(2L);
            assertThat(server.statements()).contains("SELECT /*+LABEL('Ann''s {fn x()} ?')*/ ? + 1");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            create table t (n INT)        | true
            /* why */ TRUNCATE TABLE t    | true
            ALTER TABLE t RENAME TO u     | true
            DROP VIEW v                   | true
            GRANT SELECT ON t TO ann      | true
            COPY t FROM '/no commit'      | true
            COPY t FROM '/data' NO COMMIT | false
            CALL renew(1)                 | true
            DO $$ BEGIN NULL; END $$      | true
            SELECT * INTO TABLE u FROM t  | true
            select drop_partitions('t')   | true
            SELECT copy_table FROM t      | false
            INSERT INTO t SELECT 1        | false
            DELETE FROM t                 | false
            SELECT 'DROP'                 | false
            """)
    void someStatementsCommit(String sql, boolean commits) {
        assertThat(DIALECT.commits(SqlText.scan(sql, DIALECT.lexicon()))).isEqualTo(commits);
    }

    @Test
    void theBodyOfAFunctionIsPartOfItsStatement() {
        String script = "BEGIN; CREATE FUNCTION f(x INT) RETURN INT AS BEGIN RETURN x; END; DO $$ BEGIN; END $$; END";

        assertThat(SqlText.scan(script, DIALECT.lexicon()).statements())
                .extracting(statement -> statement.first().text())
                .containsExactly("BEGIN", "CREATE", "DO", "END");
    }
}
