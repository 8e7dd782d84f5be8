package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.vertica.Containers;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However its documents differ, a load leaves a few containers and not one for each of them. */
@OnDatabase(Engine.VERTICA_STAND_IN)
class VerticaContainersTest extends LoadingContract {
    private static final int DOCUMENTS = Containers.LIMIT + 100;

    private static List<Map<String, Object>> documents(IntFunction<Map<String, Object>> document) {
        return IntStream.range(0, DOCUMENTS).mapToObj(document).toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {50, DOCUMENTS})
    void aKeyThatRepeatsIsMergedOnce(int count) throws SQLException {
        db.execute("CREATE TABLE t (id VARCHAR(8) PRIMARY KEY ENABLED, v INT)");

        request(
                "vertica-load:t?strategy=merge&primaryKey=id",
                documents(n -> Map.of("id", "a", "v", n)).subList(0, count));

        assertThat(db.column("SELECT v FROM t")).containsExactly(count - 1L);
        assertThat(Containers.of(db, "t").rows()).isEqualTo(1);
    }

    @Test
    void documentsThatLeaveOutDefaultsInManyWaysShareTheirStatements() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT, a INT DEFAULT 1, b INT DEFAULT 1, c INT DEFAULT 1, d INT DEFAULT 1, e INT DEFAULT 1)");

        // The first ones are alike, so the load has begun a COPY by the time it meets the others.
        request(
                "vertica-load:t?strategy=append",
                IntStream.range(0, 10_000)
                        .mapToObj(n -> Map.of("id", n, n < 5_000 ? "a" : "abcde".substring(n % 5, n % 5 + 1), 2))
                        .iterator());

        assertThat(db.column("SELECT DISTINCT a + b + c + d + e FROM t")).containsExactly(6L);
        assertThat(Containers.of(db, "t").rows()).isLessThanOrEqualTo(5);
    }

    @Test
    void aBurstOfChangesToOneCheckedRowIsSplit() throws Exception {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY ENABLED, v INT CHECK (v >= 0))");

        loadInABurst("t?strategy=merge&primaryKey=id", Slices.ofSize(documents(n -> Map.of("id", 1, "v", n)), 20));

        assertThat(dead).isEmpty();
        assertThat(db.column("SELECT v FROM t")).containsExactly(DOCUMENTS - 1L);
    }

    @Test
    void theBadOneIsFoundAmongManyChangesToOneRow() throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY ENABLED, v INT CHECK (v >= 0))");

        request(
                "vertica-load:t?strategy=merge&primaryKey=id&rejectUri=direct:dead",
                documents(n -> Map.of("id", 1, "v", n == DOCUMENTS - 1 ? -1 : n)));

        assertJson(bodies(dead), "[{id: 1, v: -1}]");
        assertThat(db.column("SELECT v FROM t")).containsExactly(DOCUMENTS - 2L);
    }
}
