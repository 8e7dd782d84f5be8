package io.github.camelvertica.kamelets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.load.LoadEndpoint;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.main.KameletMain;
import org.apache.camel.model.ToDefinition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Kamelets on the engine of Camel JBang, which is told to download nothing. */
class KameletsTest {
    private static final String ROUTES = """
            - from:
                uri: kamelet:vertica-source
                parameters: {table: orders, checkpoint: orders, delay: 50, chunkSize: 2, where: "id + 1 > 0"}
                steps:
                  - to:
                      uri: kamelet:vertica-lookup-action
                      parameters: {table: customers, keys: id=$customer, outputFields: city}
                  - to:
                      uri: kamelet:vertica-sink
                      parameters: {table: enriched, strategy: append}
            - from:
                uri: kamelet:vertica-source
                parameters: {table: customers, checkpoint: customers, where: "id = 1", outputFields: city}
                steps:
                  - to: seda:rows
            - from:
                uri: direct:space
                steps:
                  - to:
                      uri: kamelet:vertica-lookup-action
                      parameters: {table: customers, outputFields: id, where: "city = 'a b'"}
            - from:
                uri: direct:plus
                steps:
                  - to:
                      uri: kamelet:vertica-lookup-action
                      parameters: {table: customers, outputFields: id, where: "city = 'a+b'"}
            - from:
                uri: direct:percent
                steps:
                  - to:
                      uri: kamelet:vertica-lookup-action
                      parameters: {table: customers, outputFields: id, where: "city LIKE '%ab%'"}
            - from:
                uri: direct:csv
                steps:
                  - to:
                      uri: kamelet:vertica-sink
                      parameters: {table: prices, strategy: merge, primaryKey: id, inputFormat: csv}
            """;

    private static TestDatabase db;
    private static KameletMain camel;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        db = Engine.POSTGRESQL.create();
        db.execute(
                "CREATE TABLE customers (id INT, city TEXT)",
                "INSERT INTO customers VALUES (1, 'Oslo'), (2, 'a b'), (3, 'a+b'), (4, 'Rabat')",
                "CREATE TABLE orders (id INT, customer INT, amount NUMERIC(30,2))",
                "CREATE TABLE enriched (LIKE orders, city TEXT)",
                "CREATE TABLE prices (id INT PRIMARY KEY, price INT)");
        camel = new KameletMain(KameletsTest.class.getPackageName());
        camel.setDownload(false);
        camel.addInitialProperty("camel.component.kamelet.location", "classpath:kamelets");
        for (String kamelet : List.of("vertica-source", "vertica-sink", "vertica-lookup-action")) {
            camel.addInitialProperty("camel.kamelet." + kamelet + ".url", db.accountUrl());
        }
        camel.configure().withRoutesIncludePattern("file:" + Files.writeString(folder.resolve("routes.yaml"), ROUTES));
        camel.start();
    }

    @AfterAll
    static void stop() throws Exception {
        try (TestDatabase unused = db) {
            camel.stop();
            await("the accounts' closing")
                    .until(() -> db.column("SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
                                    + " AND pid <> pg_backend_pid()")
                            .isEmpty());
        }
    }

    private static String request(String uri, String body) throws Exception {
        return camel.getCamelTemplate().requestBody(uri, body, String.class);
    }

    @Test
    void eachNewRowIsEnrichedAndLoadedOnce() throws Exception {
        db.execute("INSERT INTO orders VALUES (1, 1, 12345678901234567890.12), (2, 4, 2), (3, 1, 3)");
        await().until(() -> db.column("SELECT id FROM enriched").size() >= 3);
        db.execute("INSERT INTO orders VALUES (4, 4, 4)");
        await().until(() -> db.column("SELECT id FROM enriched").contains(4L));

        assertThat(db.column("SELECT id || ' ' || city || ' ' || amount FROM enriched ORDER BY id"))
                .containsExactly("1 Oslo 12345678901234567890.12", "2 Rabat 2.00", "3 Oslo 3.00", "4 Rabat 4.00");
    }

    @Test
    void aSourceWithNoChunkSizeGivesEachRowAsJson() {
        assertThat(camel.getCamelContext().createConsumerTemplate().receiveBody("seda:rows", 30_000, String.class))
                .isEqualTo("{\"city\":\"Oslo\"}");
    }

    @Test
    void eachUseRunsItsOwnSqlAsItWasWritten() throws Exception {
        assertThat(request("direct:space", "{}")).isEqualTo("{\"id\":2}");
        assertThat(request("direct:plus", "{}")).isEqualTo("{\"id\":3}");
        assertThat(request("direct:percent", "{}")).isEqualTo("{\"id\":4}");
    }

    @Test
    void theSinkMergesCsvAndFailsItsSenderOnABadRow() throws Exception {
        request("direct:csv", "id,price\n1,5\n1,6\n");

        assertThatThrownBy(() -> request("direct:csv", "id,price\n2,7\n3,dear\n"))
                .hasStackTraceContaining("price");
        assertThat(db.rows("SELECT * FROM prices")).containsExactly(List.of(1L, 6L));
    }

    @Test
    void withoutThePluginUsesThatWouldShareAnEndpointAreRefused() throws Exception {
        try (DefaultCamelContext late = new DefaultCamelContext()) {
            String lookup = "kamelet:vertica-lookup-action?url=jdbc:duckdb:&table=t&where=city = ";
            RouteBuilder.addRoutes(
                    late,
                    routes -> routes.from("direct:in").to(lookup + "'a b'").to(lookup + "'a+b'"));
            late.getRouteDefinitions().get(0).getOutputs().stream()
                    .map(ToDefinition.class::cast)
                    .forEach(to -> to.setUri(to.getUri().replaceFirst("&verticaUse=\\d+", "")));

            assertThatThrownBy(late::start).hasStackTraceContaining("Give each an id");
        }
    }

    @Test
    void theUserAndPasswordReachTheAccountAsTheyWereWritten() throws Exception {
        db.execute("CREATE TABLE logins (n INT, who TEXT DEFAULT current_user)", "CREATE ROLE kamelet LOGIN SUPERUSER");
        RouteBuilder.addRoutes(
                camel.getCamelContext(),
                routes -> routes.from("direct:login")
                        .to("kamelet:vertica-sink?table=logins&username=kamelet&password=RAW(#a+b&c)"));

        request("direct:login", "{\"n\": 1}");

        assertThat(db.column("SELECT who FROM logins")).containsExactly("kamelet");
        // This server asks for no password, so the account must show it.
        assertThat(camel.getCamelContext().getEndpoints())
                .filteredOn(endpoint ->
                        endpoint instanceof LoadEndpoint load && load.getTable().equals("logins"))
                .extracting(endpoint -> ((LoadEndpoint) endpoint).dataSource())
                .extracting("password")
                .containsExactly("#a+b&c");
    }
}
