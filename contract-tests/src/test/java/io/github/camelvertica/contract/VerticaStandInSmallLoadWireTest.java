package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.vertica.Containers;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@OnDatabase(Engine.VERTICA_STAND_IN)
class VerticaStandInSmallLoadWireTest extends SmallLoadWireContract {
    /** The driver takes several for one COPY and its transaction. A merge adds the lock and the MERGE. */
    @Override
    int mostRoundTrips(boolean merges) {
        return merges ? 12 : 8;
    }

    @Test
    void aMergeOfHotKeysMakesOneContainer() throws SQLException {
        db.execute("CREATE TABLE t (id INT, a INT, b INT)");

        request(
                "vertica-load:t?strategy=merge&primaryKey=id",
                IntStream.range(0, 100)
                        .mapToObj(n -> Map.of("id", n % 3, n % 2 == 0 ? "a" : "b", n))
                        .toList());

        assertThat(Containers.of(db, "t").rows()).isEqualTo(1);
        assertJson(rowsOf("t"), "[{id: 0, a: 96, b: 99}, {id: 1, a: 94, b: 97}, {id: 2, a: 98, b: 95}]");
    }
}
