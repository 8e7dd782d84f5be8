package io.github.camelvertica.examples.main;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.camel.main.Main;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnDatabase(Engine.POSTGRESQL)
class ShopTest {
    @Test
    void loadsAFileAndClosesItsAccounts(TestDatabase db, @TempDir Path folder) throws Exception {
        try (InputStream schema = Shop.class.getResourceAsStream("/schema.sql")) {
            db.execute(
                    new String(schema.readAllBytes(), UTF_8), "INSERT INTO customers VALUES (1, 'Oslo'), (2, 'Rome')");
        }
        Path inbox = Files.createDirectory(folder.resolve("inbox"));
        Files.writeString(inbox.resolve("monday.jsonl"), """
                {"id": 1, "customer": 1, "amount": 10, "shipping": 2.5}
                {"id": 2, "customer": 9, "amount": 20, "shipping": 0}
                {"id": 3, "customer": 2, "amount": "much", "shipping": 0}
                {"id": 4, "customer": 2, "amount": 40, "shipping": 1}
                """);
        Main main = shop(db, folder);

        Map<String, Account> accounts;
        main.start();
        try {
            accounts = main.getCamelContext().getRegistry().findByTypeWithName(Account.class);
            await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(inbox.resolve("monday.jsonl")));
        } finally {
            main.stop();
        }

        assertThat(folder.resolve("largest.json"))
                .hasContent(
                        "[{\"id\":4,\"city\":\"Rome\",\"total\":41.00},{\"id\":1,\"city\":\"Oslo\",\"total\":12.50}]");
        assertThat(Files.readAllLines(folder.resolve("rejected.jsonl")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("NoMatchException", "\"id\":2"),
                        line -> assertThat(line).contains("InvalidValueException", "\"id\":3"));
        assertThat(db.rows("SELECT * FROM imports")).containsExactly(List.of("monday.jsonl", 2L));
        assertThat(accounts)
                .containsOnlyKeys("warehouse", "reports")
                .allSatisfy((name, account) ->
                        assertThatThrownBy(account::getConnection, name).hasMessageContaining("closed"));
    }

    @Test
    void leavesOpenAnAccountThatTheApplicationBound(TestDatabase db, @TempDir Path folder) throws Exception {
        try (Account own = new Account(db.accountUrl())) {
            Main main = shop(db, folder);
            main.bind("own", own);
            main.start();
            main.stop();

            try (Connection connection = own.getConnection()) {
                assertThat(connection.isValid(0)).isTrue();
            }
        }
    }

    private static Main shop(TestDatabase db, Path folder) {
        Main main = new Main(Shop.class);
        main.addOverrideProperty("warehouse.url", db.accountUrl());
        main.addOverrideProperty("shop.folder", folder.toString());
        return main;
    }
}
