package io.github.camelvertica.examples.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

class ProductApiTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @TempDir
    private static Path changes;

    private static TestDatabase db;
    private static ConfigurableApplicationContext spring;

    @BeforeAll
    static void start() throws Exception {
        db = Engine.POSTGRESQL.create();
        spring = SpringApplication.run(
                ProductApi.class,
                "--server.port=0",
                "--history.delay=100",
                "--changes.folder=" + changes,
                "--WAREHOUSE_URL=" + db.accountUrl());
        db.execute("CREATE TABLE stock (product INT REFERENCES products)");
    }

    @AfterAll
    static void stop() throws Exception {
        spring.close();
        db.close();
    }

    @BeforeEach
    void products() throws Exception {
        db.execute(
                "TRUNCATE stock, products, retired_products, rejected_products",
                "INSERT INTO products VALUES (1, 'Saw', 'tools', 20), (2, 'Tea', 'food', 4), (3, 'Awl', 'tools', 6)");
    }

    @Test
    void filtersAndPages() throws Exception {
        assertThat(names("")).containsExactly("Saw", "Tea", "Awl");
        assertThat(names("?category=tools")).containsExactly("Saw", "Awl");
        assertThat(names("?category=tools&maxPrice=10")).containsExactly("Awl");
        assertThat(names("?limit=1&offset=1")).containsExactly("Tea");
        assertThat(call("GET", "?category=toys", "").body()).isEqualTo("[]");
        assertThat(call("GET", "?limit=many", "").statusCode()).isEqualTo(400);
    }

    @Test
    void findsOneOrSaysWhyNot() throws Exception {
        assertThat(names("/2")).containsExactly("Tea");
        assertThat(call("GET", "/9", "").statusCode()).isEqualTo(404);
        assertThat(call("GET", "/two", "").statusCode()).isEqualTo(400);

        db.execute("UPDATE products SET name = 'Chai' WHERE id = 2");
        assertThat(names("/2")).as("with the cache turned off by a property").containsExactly("Chai");
    }

    @Test
    void importsWhatIsValidAndKeepsTheRest() throws Exception {
        HttpResponse<String> answer = call("POST", "", """
                [{"id": 2, "name": "Chai", "category": "food", "price": 5},
                 {"id": 4, "name": "Jam", "category": "food", "price": "cheap"}]""");

        assertThat(answer.body()).isEqualTo("{\"loaded\":1,\"rejected\":1}");
        assertThat(names("?category=food")).containsExactly("Chai");
        assertThat(db.column("SELECT error FROM rejected_products")).containsExactly("InvalidValueException");
    }

    @Test
    void retiresInOneTransaction() throws Exception {
        db.execute("INSERT INTO stock VALUES (1)");

        assertThat(call("DELETE", "/1", "").statusCode()).isEqualTo(500);
        assertThat(call("DELETE", "/2", "").statusCode()).isEqualTo(200);
        assertThat(call("DELETE", "/2", "").statusCode()).isEqualTo(404);

        assertThat(names("")).containsExactly("Saw", "Awl");
        assertThat(db.column("SELECT name FROM retired_products")).containsExactly("Tea");
    }

    @Test
    void exportsCsvThatItImportsAgain() throws Exception {
        String csv = call("GET", ".csv", "").body();
        db.execute("DELETE FROM products");

        assertThat(csv).isEqualTo("id,name,category,price\n1,Saw,tools,20.00\n2,Tea,food,4.00\n3,Awl,tools,6.00\n");
        assertThat(call("POST", ".csv", csv).body()).isEqualTo("{\"loaded\":3,\"rejected\":0}");
        assertThat(names("")).containsExactly("Saw", "Tea", "Awl");
    }

    @Test
    void keepsEachPriceOnce() throws Exception {
        String history = "SELECT price::INT FROM price_history WHERE id = 7 ORDER BY seen";
        db.execute("INSERT INTO products VALUES (7, 'Axe', 'tools', 30)");
        await().until(() -> db.column(history).contains(30L));
        db.execute("UPDATE products SET price = 31 WHERE id = 7");
        await().until(() -> db.column(history).contains(31L));

        assertThat(db.column(history)).containsExactly(30L, 31L);
    }

    @Test
    void appliesFilesOfChangesOnce(@TempDir Path drafts) throws Exception {
        String delete = "{\"supplier\": \"a\", \"sequence\": 2, \"id\": 2, \"deleted\": true}";
        String rename =
                "{\"supplier\": \"a\", \"sequence\": 1, \"id\": 2, \"name\": \"Chai\", \"category\": \"food\", \"price\": 5}";
        List<String> files = List.of(rename, delete, rename);
        for (int i = 0; i < files.size(); i++) {
            Files.move(Files.writeString(drafts.resolve("next"), files.get(i)), changes.resolve(i + ".json"));
        }

        await().until(() -> Files.exists(changes.resolve(".camel/2.json")));

        assertThat(names("")).containsExactly("Saw", "Awl");
    }

    private static List<String> names(String path) throws Exception {
        HttpResponse<String> answer = call("GET", path, "");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return new ObjectMapper().readTree(answer.body()).findValuesAsText("name");
    }

    private static HttpResponse<String> call(String method, String path, String body) throws Exception {
        String port = spring.getEnvironment().getProperty("local.server.port");
        return HTTP.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/products" + path))
                        .header("Content-Type", "application/json")
                        .method(method, BodyPublishers.ofString(body))
                        .build(),
                BodyHandlers.ofString());
    }
}
