package io.github.camelvertica.examples.synctables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.time.Duration;
import java.util.List;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.Test;

class SyncTablesTest {
    private static final List<String> QUERIES = List.of(
            "SELECT id, name, city FROM customers ORDER BY id",
            "SELECT id, customer_id, status FROM orders ORDER BY id",
            "SELECT order_id, line, item, price FROM order_lines ORDER BY order_id, line");

    @Test
    void theWarehouseCatchesUpWithAShopThatKeepsWritingAndAfterARestart() throws Exception {
        try (TestDatabase source = Engine.POSTGRESQL.create();
                TestDatabase warehouse = Engine.DUCKDB.create()) {
            Main first = start(Launcher.camel(Launcher.shop(source), warehouse.accountUrl(), true));
            try {
                await().atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(() -> warehouse
                                        .rows("SELECT id FROM orders WHERE status = 'shipped'")
                                        .size()
                                >= 3);
            } finally {
                first.stop();
            }

            source.execute("UPDATE customers SET city = 'Bern' WHERE id = 2");
            Main second = start(Launcher.camel(source.accountUrl(), warehouse.accountUrl(), false));
            try {
                await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> {
                    for (String query : QUERIES) {
                        assertThat(warehouse.rows(query)).isNotEmpty().isEqualTo(source.rows(query));
                    }
                });
            } finally {
                second.stop();
            }
        }
    }

    private static Main start(Main main) {
        main.addOverrideProperty("sync.delay", "50");
        main.addOverrideProperty("shop.period", "50");
        main.start();
        return main;
    }
}
