package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.FaultProxy;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Every kind of failure, in every endpoint, keeps the password and the documents' values to itself. */
class SecretsTest {
    private static final String SELECT = "vertica-select:t?where=id=$id AND v=$v&onEmpty=fail&outputType=SelectOne";
    private static final String LOOKUP = "vertica-lookup:t?keys=id,v&cache=never";
    private static final String EXECUTE = "sql-execute:add?sql=INSERT INTO t VALUES ($id, $v)";
    private static final String LOAD = "vertica-load:t?strategy=append";
    private static final List<String> ENDPOINTS = List.of(SELECT, LOOKUP, EXECUTE, LOAD);
    private static final Map<String, Object> GOOD = Map.of("id", 1, "v", SecretsContract.VALUE);

    /** What every database can show. */
    abstract static class BadDocuments extends SecretsContract {
        @Override
        String accountUrl() throws IOException {
            return db.accountUrl().replaceFirst("@", ":" + ENCODED_PASSWORD + "@");
        }

        @Test
        void badDocumentsAndBadSql() throws Exception {
            db.execute(
                    "CREATE TABLE t (id INT, v VARCHAR(10))",
                    "INSERT INTO t VALUES (1, 'canary'), (1, 'canary')",
                    "CREATE TABLE k (v VARCHAR(10) " + primaryKey() + ", id INT NOT NULL)",
                    "INSERT INTO k VALUES ('canary', 1)");
            Map<String, Object> invalid = Map.of("id", VALUE, "v", VALUE);
            for (String uri : ENDPOINTS) {
                String route = routeTo(uri);
                fails(route, "{\"id\": canary}", "syntax error");
                fails(route, "{\"id\": 1, \"v\": \"canary", "ends too early");
                fails(route, "[\"canary\"]", "not a document");
                fails(route, invalid, "not an integer");
                fails(route, List.of(invalid, invalid), "2 of the documents failed");
                if (!uri.equals(LOAD)) {
                    fails(route, Map.of("v", VALUE), "no value for $id");
                    fails(routeTo(uri.replace(":t?", ":tt?").replace(" t ", " tt ")), GOOD, "does not exist");
                }
                if (uri.equals(SELECT) || uri.equals(LOOKUP)) {
                    fails(route, Map.of("id", 2, "v", VALUE), uri.equals(SELECT) ? "no rows" : "No row");
                    fails(route, GOOD, uri.equals(SELECT) ? "SelectOne" : "Several rows");
                }
                if (!uri.equals(SELECT)) {
                    request(routeTo(uri + "&rejectUri=direct:dead"), List.of(invalid));
                }
            }
            assertThat(dead).hasSize(3);

            routes(route -> route.from("direct:broken")
                    .errorHandler(route.noErrorHandler())
                    .throwException(new IOException("full")));
            fails(routeTo(LOAD + "&rejectUri=direct:broken"), List.of(invalid), "could not be sent");
            fails(routeTo(LOAD + "&rejectUri=direct:dead&maxRejects=0"), List.of(invalid), "maxRejects");
            fails(routeTo(LOAD), Map.of("other", VALUE), "has no column");
            String insert = routeTo("sql-execute:key?sql=INSERT INTO k VALUES ($v, $id)");
            fails(insert, GOOD, "same key");
            fails(insert, List.of(GOOD, GOOD), "same key");
            fails(insert, "{\"v\": \"canary2\", \"id\": null}", "NULL");
            fails(routeTo("vertica-load:k?strategy=append"), GOOD, "same key");
            for (String cast :
                    List.of("vertica-select:t?where=", "vertica-lookup:t?where=", "sql-execute:c?sql=SELECT ")) {
                fails(routeTo(cast + "CAST(CAST($v AS VARCHAR(10)) AS INT) = 1"), GOOD, "refused");
            }
        }
    }

    @Nested
    @OnDatabase(Engine.DUCKDB)
    class OnDuckDb extends BadDocuments {}

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnVerticaStandIn extends BadDocuments {}

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN_LITERALS)
    class OnVerticaStandInWithLiterals extends BadDocuments {}

    @Nested
    @OnDatabase(Engine.POSTGRESQL)
    class OnPostgres extends BadDocuments {
        @Test
        void outagesAndErrorsThatQuoteAValueAsIfItWereSql() throws Exception {
            db.execute("CREATE TABLE t (id INT, v TEXT)", "CREATE TABLE odd (q TSQUERY, r REGCLASS)");
            for (String uri : List.of(
                    "vertica-select:odd?where=q=$q OR r=CAST($r AS REGCLASS)",
                    "vertica-lookup:odd?where=q=$q OR r=CAST($r AS REGCLASS)",
                    "sql-execute:odd?sql=INSERT INTO odd VALUES ($q, $r)",
                    "vertica-load:odd?strategy=append")) {
                String route = routeTo(uri);
                fails(route, Map.of("q", "canary canary", "r", "t"), "Step 'odd'");
                fails(route, Map.of("q", "a", "r", VALUE), "Step 'odd'");
            }
            fails(routeTo("sql-execute:slow?sql=SELECT pg_sleep(9), $v&queryTimeout=20ms"), GOOD, "queryTimeout");
            try (FaultProxy proxy = new FaultProxy(accountUrl());
                    Account remote = new Account(proxy.url())) {
                Spy faults = new Spy(remote);
                context.getRegistry().bind("remote", DataSource.class, faults.dataSource());
                for (String uri : ENDPOINTS) {
                    faults.beforeStatement(sql -> proxy.cut());
                    fails(routeTo(uri + "&dataSource=#remote&retries=1&retryInterval=1ms"), GOOD, "was lost");
                }
                faults.beforeStatement(Spy.once("INSERT", sql -> proxy.loseNextAnswer()));
                fails(routeTo(LOAD + "&dataSource=#remote"), GOOD, "may or may not be stored");
            }
        }

        @Test
        void everyWayToGiveAPassword() throws Exception {
            try (VerticaStandIn standIn = VerticaStandIn.start().requirePassword("another");
                    FaultProxy proxy = db.behindProxy();
                    FaultProxy down = new FaultProxy(accountUrl())) {
                down.down(true);
                String vertica = VerticaStandIn.HOST + ":" + standIn.port();
                String postgres = proxy.url().replaceFirst(".*@([^/]*).*", "$1");
                List<Account> accounts = new ArrayList<>();
                ENDPOINTS.forEach(unused -> accounts.add(new Account(down.url())));
                for (String url : List.of(
                        "vertica://nobody:SECRET@" + vertica + "/db",
                        "vertica://nobody@" + vertica + "/db?jdbc.password=SECRET",
                        "jdbc:vertica://" + vertica + "/db?user=nobody&password=SECRET",
                        "postgresql://nobody:SECRET@" + postgres + "/db",
                        "jdbc:postgresql://" + postgres + "/db?user=nobody&password=SECRET",
                        "jdbc:postgresql://" + postgres + "/db?user=nobody%&password=SECRET",
                        "jdbc:postgresql://" + postgres + "?user=nobody&password=SECRET",
                        "redshift://nobody:SECRET@" + postgres + "/db?sslmode=disable",
                        "jdbc:redshift://" + postgres + "/db;ssl=false;UID=nobody;PWD=SECRET",
                        "jdbc:unknown://" + postgres + "/db?password=SECRET",
                        "vertica://nobody@" + vertica + "/db")) {
                    accounts.add(new Account(url.replace("SECRET", ENCODED_PASSWORD)));
                }
                accounts.get(accounts.size() - 1).setPassword(PASSWORD);
                failToConnect(accounts);

                for (String wrong : List.of(
                        "vertica://nobody:" + PASSWORD + "@" + vertica + "/db",
                        "vertica://nobody:12/Hunter=@" + vertica + "/db",
                        "vertica://nobody:12?Hunter=x@" + vertica + "/db",
                        "databricks://Hunter@" + postgres + "/sql",
                        "databricks://" + postgres + "/sql;AuthMech=3;PWD=Hunter",
                        "jdbc:postgresql://nobody:Hunter@" + postgres + "/db")) {
                    Throwable refusal = catchThrowable(() -> new Account(wrong));
                    assertThat(refusal).as(wrong).isInstanceOf(IllegalArgumentException.class);
                    note(refusal);
                }
                note(new Account("databricks://token:" + ENCODED_PASSWORD + "@" + postgres + "/sql").toString());
            }
        }

        /** All at once, because the pool pauses for a second after its first login fails. */
        private void failToConnect(List<Account> accounts) throws Exception {
            ExecutorService threads = Executors.newCachedThreadPool();
            try {
                List<Future<Exchange>> sent = new ArrayList<>();
                for (int i = 0; i < accounts.size(); i++) {
                    context.getRegistry().bind("account" + i, accounts.get(i));
                    String route = routeTo(ENDPOINTS.get(i % ENDPOINTS.size()) + "&dataSource=#account" + i);
                    sent.add(threads.submit(() -> send(route, GOOD)));
                }
                for (Future<Exchange> exchange : sent) {
                    assertThat(exchange.get().getException()).isInstanceOf(StatementException.class);
                    note(exchange.get());
                }
                accounts.forEach(refused -> note(refused.toString()));
            } finally {
                threads.shutdown();
                accounts.forEach(Account::close);
            }
        }
    }
}
