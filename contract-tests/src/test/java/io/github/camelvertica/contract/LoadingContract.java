package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelvertica.catalog.Catalog;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The base of the contracts about loads. */
abstract class LoadingContract extends Contract {
    /** The table's rows as a select gives them, by their first column. */
    Object rowsOf(String table) {
        return request("vertica-select:" + table + "?orderBy=1", null);
    }

    /** Sends terse JSON to a load that must succeed. */
    Object load(String tableAndOptions, String documents) {
        return request("vertica-load:" + tableAndOptions, json(documents));
    }

    Exception loadFailure(String tableAndOptions, String documents) {
        return failure("vertica-load:" + tableAndOptions, json(documents));
    }

    /** Documents with an {@code id} from 0, which can be read once. The action runs before each. */
    static Iterator<Map<String, Object>> numbered(int count, java.util.function.IntConsumer action) {
        return IntStream.range(0, count)
                .peek(action)
                .mapToObj(id -> Map.<String, Object>of("id", id, "v", "new"))
                .iterator();
    }

    /** Staging tables, on any connection of the account, but for the temporary ones that Vertica's connections keep. */
    List<String> stagingTables() {
        return new Catalog(account)
                .tables().stream()
                        .filter(table ->
                                !(db.engine().isVertica() && table.schema().contains("_temp")))
                        .map(Catalog.Table::name)
                        .filter(name -> name.startsWith("camel_vertica_"))
                        .toList();
    }

    /** Copies the table {@code source} to {@code t} as text of each format, and has the database compare an expression. */
    void assertSurvivesExports(String expression, String... formats) throws SQLException {
        for (String format : formats) {
            Object text = request("vertica-select:source?outputFormat=" + format, null);
            request("vertica-load:t?strategy=replace&inputFormat=" + format.replace("jsonl", "json"), text);

            assertThat(db.column("SELECT " + expression + " FROM t"))
                    .as(format)
                    .isEqualTo(db.column("SELECT " + expression + " FROM source"));
        }
    }

    /** Sends the bodies to a pipelined load, holds all but the first back until they are pending, and awaits them. */
    void loadInABurst(String tableAndOptions, List<?> bodies) throws Exception {
        CountDownLatch taken = new CountDownLatch(bodies.size());
        routes(route -> {
            route.errorHandler(route.deadLetterChannel("direct:dead"));
            route.from("seda:burst?size=10000")
                    .process(exchange -> taken.countDown())
                    .to("vertica-load:" + tableAndOptions + "&pipelined=true")
                    .to("direct:out");
        });
        template.sendBody("seda:burst", bodies.get(0));
        await().atMost(Duration.ofMinutes(2)).until(() -> out.size() + dead.size() == 1);
        spy.beforeConnection(Spy.once("", unused -> taken.await(5, TimeUnit.SECONDS)));
        bodies.stream().skip(1).forEach(body -> template.sendBody("seda:burst", body));
        await().atMost(Duration.ofMinutes(5)).until(() -> out.size() + dead.size() == bodies.size());
    }
}
