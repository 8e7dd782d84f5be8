package io.github.camelvertica.internal.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterpartsTest {

    private static final Lexicon LEXICON = Lexicon.of();

    /** The queries for the last placeholder. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        SELECT * FROM t WHERE a = $x | SELECT a FROM t
        SELECT * FROM t WHERE NOT abs(t.a) * 2 >= $x ORDER BY 1 | SELECT abs(t.a) * 2 FROM t
        SELECT * FROM t WHERE $x <> left(a, 1) AND b | SELECT left(a, 1) FROM t
        SELECT * FROM t WHERE a + 1 NOT BETWEEN f(b, 1) AND $x | SELECT a + 1 FROM t
        SELECT * FROM t WHERE $x BETWEEN a AND b | SELECT a FROM t
        SELECT * FROM t WHERE b BETWEEN 1 AND 2 AND $x = a | SELECT a FROM t
        SELECT * FROM t WHERE lower(a) NOT IN ('x', $x) | SELECT lower(a) FROM t
        SELECT * FROM t WHERE $x IN (SELECT b FROM u) | SELECT (SELECT b FROM u) FROM t
        SELECT * FROM t WHERE a IS NOT DISTINCT FROM $x | SELECT a FROM t
        SELECT * FROM t WHERE (a, b) IN ((1, 2), (3, $x)) | SELECT b FROM t
        SELECT * FROM t WHERE (a, b) = (1, $x) | SELECT b FROM t
        SELECT * FROM t WHERE a = ($x) | SELECT a FROM t
        SELECT * FROM t WHERE CASE WHEN b THEN a ELSE 0 END < $x | SELECT CASE WHEN b THEN a ELSE 0 END FROM t
        SELECT CASE a WHEN $x THEN 1 END FROM t | SELECT a FROM t
        SELECT CASE WHEN b THEN a ELSE $x END FROM t | SELECT CASE WHEN b THEN a ELSE NULL END FROM t
        SELECT coalesce(a, $x) FROM t | SELECT coalesce(a, NULL ) FROM t
        SELECT CAST($x AS DECIMAL(4, 2)) FROM t | SELECT CAST( NULL AS DECIMAL(4, 2))
        SELECT 1 FROM t, (SELECT c AS a FROM u) v WHERE v.a = $x | SELECT v.a FROM t, (SELECT c AS a FROM u) v
        SELECT 1 FROM t JOIN u ON u.a = $x LEFT JOIN v ON TRUE | SELECT u.a FROM t JOIN u ON u.a = NULL LEFT JOIN v ON TRUE
        SELECT a FROM t UNION SELECT a FROM u WHERE a = $x | SELECT a FROM u
        SELECT 1 FROM t WHERE EXISTS (SELECT 1 FROM u WHERE a = $x) | SELECT a FROM u; SELECT a FROM t
        SELECT b, sum(a) AS s FROM t GROUP BY b HAVING s > $x | SELECT s FROM t; SELECT sum(a) AS s FROM t
        WITH v AS (SELECT 1 AS a) SELECT * FROM v WHERE a = $x | WITH v AS (SELECT 1 AS a) SELECT a FROM v
        WITH v AS (SELECT 1 AS a), w AS (SELECT a FROM v WHERE a = $x) SELECT 1 | WITH v AS (SELECT 1 AS a) SELECT a FROM v
        UPDATE t SET b = 1, a = coalesce($x, 0) | SELECT a FROM t
        UPDATE t SET b = 1 FROM u WHERE u.a = $x | SELECT u.a FROM t, u
        DELETE FROM t USING u WHERE a = $x | SELECT a FROM t, u
        INSERT INTO s.t (a, b) VALUES (1, 2), (3, $x) | SELECT b FROM s.t
        INSERT INTO t VALUES (1, $x) | SELECT * FROM t
        INSERT INTO t (a, b) SELECT c, $x FROM u | SELECT b FROM t
        MERGE INTO t USING u ON t.a = u.a WHEN MATCHED THEN UPDATE SET b = $x | SELECT b FROM t
        MERGE INTO t x USING u ON x.a = u.a WHEN NOT MATCHED THEN INSERT (a) VALUES ($x) | SELECT a FROM t x
        MERGE INTO t USING u ON t.a = u.a WHEN MATCHED AND u.b > $x THEN DELETE | SELECT u.b FROM t, u
        BEGIN DELETE FROM u; UPDATE t SET a = $x; END | SELECT a FROM t
        SELECT * FROM t WHERE a = $x + 1 |
        SELECT * FROM t WHERE $x > $y |
        SELECT * FROM t WHERE a = upper($x) |
        SELECT * FROM t WHERE a LIKE $x |
        SELECT f(a => $x), $x AS b FROM t |
        SELECT * FROM (VALUES (1, $x)) v |
        INSERT INTO t SELECT *, $x FROM u |
        """)
    void aPlaceholderIsTypedByWhatItStandsBeside(String sql, String queries) {
        List<List<Probe>> probes = Counterparts.of(new SqlTemplate(SqlText.scan(sql, LEXICON)), LEXICON);

        assertThat(probes.get(probes.size() - 1).stream().map(Probe::query).collect(joining("; ")))
                .isEqualTo(Objects.requireNonNullElse(queries, ""));
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.of(
                        "$x",
                        "$x",
                        "(",
                        ")",
                        ",",
                        "=",
                        "a",
                        "SELECT",
                        "FROM",
                        "IN",
                        "CASE",
                        "WHEN",
                        "THEN",
                        "END",
                        "AND",
                        "BETWEEN",
                        "INSERT INTO t",
                        "VALUES",
                        "WITH v AS",
                        "MERGE",
                        "UPDATE",
                        "SET",
                        "coalesce",
                        "CAST",
                        ";",
                        "NOT")
                .list()
                .ofMaxSize(12)
                .map(words -> String.join(" ", words));
    }

    /** It is for the database to say what is wrong with it. */
    @Property(seed = "1", tries = 20_000)
    void brokenSqlHasAnAnswerForEachSlotToo(@ForAll("scraps") String sql) {
        SqlTemplate template = new SqlTemplate(SqlText.scan(sql, LEXICON));

        assertThat(Counterparts.of(template, LEXICON)).hasSameSizeAs(template.slots());
    }
}
