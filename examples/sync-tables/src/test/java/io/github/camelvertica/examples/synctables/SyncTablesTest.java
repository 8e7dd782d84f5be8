package io.github.camelvertica.examples.synctables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.PostgresServer;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.Test;

class SyncTablesTest {
    private static final List<String> SELECTS = List.of(
            "vertica-select:customers?orderBy=id",
            "vertica-select:orders?orderBy=id",
            "vertica-select:order_lines?orderBy=order_id,line");

    @Test
    void theWarehouseCatchesUpWithAShopThatKeepsWritingAndAfterARestart() throws Exception {
        try (TestDatabase warehouse = Engine.DUCKDB.create()) {
            String shop;
            Main demo = camel("demo", warehouse);
            demo.start();
            try {
                await().atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(() -> warehouse
                                        .rows("SELECT id FROM orders WHERE status = 'shipped'")
                                        .size()
                                >= 3);
                try (Connection source = demo.lookup("source", Account.class).getConnection()) {
                    shop = PostgresServer.shared().accountUrl(source.getSchema());
                }
            } finally {
                demo.stop();
            }

            Main own = camel("prod", warehouse);
            own.addOverrideProperty("source.url", shop);
            own.start();
            try {
                assertThat(own.getCamelContext().getRoute("shop")).isNull();
                ProducerTemplate send = own.getCamelTemplate();
                send.sendBody("sql-execute:move?dataSource=#source&sql=UPDATE customers SET city = 'Bern'", null);
                await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> {
                    for (String select : SELECTS) {
                        assertThat(rows(send, select + "&dataSource=#warehouse"))
                                .isNotEmpty()
                                .isEqualTo(rows(send, select + "&dataSource=#source"));
                    }
                });
                assertThat(warehouse.column("SELECT city FROM customers")).containsOnly("Bern");
            } finally {
                own.stop();
            }
        }
    }

    private static Main camel(String profile, TestDatabase warehouse) {
        Main main = new Main();
        main.configure().withProfile(profile);
        main.addOverrideProperty("warehouse.url", warehouse.accountUrl());
        main.addOverrideProperty("sync.delay", "50");
        main.addOverrideProperty("shop.period", "50");
        return main;
    }

    private static List<Object> rows(ProducerTemplate send, String select) {
        return List.copyOf((List<?>) send.requestBody(select, ""));
    }
}
