package io.github.camelvertica.examples.karaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KarafTest {
    @ParameterizedTest
    @CsvSource({"POSTGRESQL, postgresql-driver", "VERTICA_STAND_IN, vertica-driver"})
    void installsTheFeatureAndRunsTheRoute(
            Engine engine, String driver, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path base) throws Exception {
        try (TestDatabase db = engine.create()) {
            db.execute(
                    "CREATE TABLE customers (id INT, city VARCHAR(40))",
                    "CREATE TABLE new_orders (id INT, customer INT, cancelled BOOLEAN)",
                    "CREATE TABLE imports (orders INT)",
                    "CREATE TABLE rejects (id INT, error VARCHAR(80))",
                    "INSERT INTO customers VALUES (1, 'Oslo'), (2, 'Rome')",
                    "INSERT INTO new_orders VALUES (10, 1, false), (11, 9, false), (12, 2, false)");

            try (Karaf karaf = new Karaf(base, driver + ", example", db.accountUrl())) {
                await("the route, which logs under " + base)
                        .atMost(Duration.ofMinutes(2))
                        .until(() -> karaf.hasFailed() || karaf.log().contains("12,2,Rome"));
                // Karaf's log spells a line break out.
                assertThat(karaf.log()).contains("id,customer,city\\n10,1,Oslo\\n12,2,Rome\\n");

                db.execute("INSERT INTO new_orders VALUES (13, 1, false), (10, 1, true)");
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> karaf.hasFailed() || karaf.log().contains("13,1,Oslo"));
                assertThat(db.column("SELECT orders FROM imports"))
                        .as(karaf.log())
                        .containsExactly(2L, 2L);
            }

            assertThat(db.rows("SELECT id, city FROM orders ORDER BY id"))
                    .containsExactly(List.of(12L, "Rome"), List.of(13L, "Oslo"));
            assertThat(db.rows("SELECT * FROM rejects")).containsExactly(List.of(11L, "NoMatchException"));
        }
    }
}
