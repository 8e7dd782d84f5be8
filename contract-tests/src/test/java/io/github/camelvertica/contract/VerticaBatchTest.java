package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.vertica.Containers;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Thousands of documents must not make a container each on Vertica. The stand-in counts them. */
@OnDatabase(Engine.VERTICA_STAND_IN)
class VerticaBatchTest extends Contract {
    private static final String SQL = "sql-execute:step?sql=";
    private static final int ROWS = 1_500;

    @BeforeEach
    void table() throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY ENABLED, code VARCHAR(5), price NUMERIC(8,2), n INT)");
    }

    private void fill() {
        request(SQL + "INSERT INTO t (id, code, n) VALUES ($id, 'a', 0)", numbered("id", ROWS));
    }

    @Test
    void anInsertWithConstantsOrFunctionsIsOneWrite() throws SQLException {
        fill();

        assertThat(Containers.of(db, "t")).isEqualTo(new Containers(1, 0));
        assertJson(db.rows("SELECT COUNT(DISTINCT id), MIN(code) FROM t"), "[[1500, 'a']]");
    }

    @Test
    void theSurvivorsOfAnInsertAreWrittenOnce() throws SQLException {
        List<?> documents = IntStream.range(0, 2_000)
                .mapToObj(id -> Map.of("id", id % 100 == 99 ? id - 50 : id, "code", "a"))
                .toList();

        request(SQL + "INSERT INTO t (id, code) VALUES ($id, $code)&rejectUri=direct:dead", documents);

        assertThat(dead).hasSize(20);
        assertThat(Containers.of(db, "t").rows()).isEqualTo(1);
        assertThat(spy.takeStatements())
                .filteredOn(sql -> sql.startsWith("INSERT"))
                .hasSize(3);
    }

    @Test
    void aValueThatOnlyTheServerRefusesIsFoundWithoutKeepingAWriteForEachRun() throws SQLException {
        List<?> documents = IntStream.range(0, 200)
                .mapToObj(id -> Map.of("id", id, "code", id % 10 == 5 ? "too long" : "a"))
                .toList();

        request(SQL + "INSERT INTO t (id, code) VALUES ($id, $code)&rejectUri=direct:dead", documents.iterator());

        assertThat(dead).hasSize(20);
        assertThat(Containers.of(db, "t").rows()).isEqualTo(1);
        assertJson(db.value("SELECT COUNT(*) FROM t"), "180");
    }

    @Test
    void updatesAreOneStatementForEachTimeThatAKeyComes() throws SQLException {
        fill();
        Random random = new Random(18);
        Long[] expected = new Long[ROWS];
        Arrays.fill(expected, 0L);
        List<Object> documents = new ArrayList<>();
        int changes = 0;
        for (int i = 0; i < 2_000; i++) {
            int id = random.nextInt(ROWS + 50);
            int digit = random.nextInt(10);
            documents.add(Map.of("id", id, "digit", digit, "price", new BigDecimal("1.195")));
            if (id < ROWS && expected[id] < 500) {
                expected[id] = expected[id] * 10 + digit;
                changes++;
            }
        }

        Exchange result = send(
                SQL + "RAW(UPDATE t SET n = n * 10 + $digit, price = $price WHERE t.id = $id AND n < 500)", documents);

        assertThat(bodyOf(result)).isSameAs(documents);
        assertThat(result.getMessage().getHeader("CamelJdbcUpdateCount")).isEqualTo(changes);
        assertThat(db.column("SELECT n FROM t ORDER BY id")).containsExactly((Object[]) expected);
        assertJson(db.column("SELECT DISTINCT price FROM t WHERE price IS NOT NULL"), "[1.2]");
        assertThat(Containers.of(db, "t").deleteVectors()).isBetween(2, 10);
    }

    @Test
    void deletesAreOneStatement() throws SQLException {
        fill();
        List<?> documents = IntStream.range(0, ROWS)
                .mapToObj(id -> Map.of("id", id, "code", id % 5 == 0 ? "b" : "a"))
                .toList();

        Exchange result =
                send(SQL + "DELETE FROM t WHERE id = $id AND id BETWEEN 100 AND 9999 AND $code = code", documents);

        assertThat(bodyOf(result)).isSameAs(documents);
        assertThat(result.getMessage().getHeader("CamelJdbcUpdateCount")).isEqualTo(1_120);
        assertJson(db.value("SELECT COUNT(*) FROM t"), "380");
        assertThat(Containers.of(db, "t").deleteVectors()).isEqualTo(1);
    }

    @Test
    void aCheckpointDoesNotStandInTheWayOfStaging() throws SQLException {
        fill();

        request(SQL + "DELETE FROM t WHERE id = $id&checkpoint=gone&position=$id", numbered("id", ROWS));

        assertThat(db.column("SELECT id FROM t")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE t SET n = $id WHERE id >= $id",
                "UPDATE t SET id = $id WHERE n = $id",
                "DELETE FROM t WHERE id = $id OR n = $id"
            })
    void whatOneStatementCouldDoOtherwiseIsRefusedBeforeAnyWrite(String sql) {
        assertThat(failure(SQL + sql + "&retries=2", numbered("id", ROWS)))
                .isInstanceOf(StatementException.class)
                .hasMessageContaining("strategy=merge");

        assertThat(spy.takeStatements()).noneMatch(sent -> sent.startsWith("UPDATE") || sent.startsWith("DELETE"));
    }
}
