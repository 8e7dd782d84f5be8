package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.camelvertica.document.InvalidValueException;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Placeholders that do not simply stand beside a column. */
abstract class PlaceholderContract extends Contract {

    private static final String NAMES = "sql-execute:q?mergeMode=none&onEmpty=empty&sql=";

    /** As a double, the value would equal Ann's score. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT name FROM people WHERE abs(score) < $v",
                "SELECT name FROM people WHERE score < COALESCE($v, score)",
                "SELECT name FROM (SELECT name, score AS id FROM people) p WHERE id < $v",
                "WITH p AS (SELECT name, score AS id FROM people) SELECT name FROM p WHERE id < $v",
                "SELECT name FROM people GROUP BY name HAVING SUM(score) < $v"
            })
    void textIsComparedWithAnExpressionAtItsExactValue(String sql) throws SQLException {
        createPeople();

        assertJson(request(NAMES + sql, json("{v: '1.50000000000000000001'}")), "[{name: 'Ann'}]");
        assertJson(request(NAMES + sql, json("{v: ' '}")), "[]");
        assertThat(failure(NAMES + sql, json("{v: 'x'}"))).isInstanceOf(InvalidValueException.class);
    }

    /** Asking for its type fails, which ends a transaction that has no savepoints. */
    @ParameterizedTest
    @ValueSource(strings = {"%s; INSERT INTO t VALUES (2, 'other')", "INSERT INTO t VALUES (2, 'other'); %s"})
    void aPlaceholderWithoutATypeDoesNotEndAScript(String script) throws SQLException {
        assumeFalse(db.engine().isVertica(), "Its CONCAT takes only text");
        db.execute("CREATE TABLE t (n INT, v VARCHAR(9))");

        request(
                "sql-execute:add?sql=" + script.formatted("INSERT INTO t VALUES ($n, concat($a, 'b'))"),
                json("{n: ' 1.0 ', a: 'a'}"));

        assertJson(db.rows("SELECT n, v FROM t ORDER BY n"), "[[1, 'ab'], [2, 'other']]");
    }
}
