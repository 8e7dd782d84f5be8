package io.github.camelvertica.contract;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The SQL that Vertica is sent. The types of its parameters are as the stand-in describes them. */
class VerticaSqlTest {
    /** On a stand-in of its own, which records what it receives. */
    abstract static class Review extends SqlReview {
        private final VerticaStandIn standIn = VerticaStandIn.start();
        private int seen;

        Review(String directory) {
            super(directory);
        }

        @Override
        String accountUrl() {
            return db.accountUrl().replaceFirst(":\\d+/", ":" + standIn.port() + "/");
        }

        @AfterEach
        void closeStandIn() {
            standIn.close();
        }

        @Test
        void keys() throws IOException {
            String merge = "vertica-load:keyed?strategy=merge&primaryKey=id";
            showLoad(
                    "A new table with a key, and whole documents, for the optimised plan",
                    merge,
                    "[{id: 1, v: 1, w: 1}, {id: 2, v: 2, w: 2}]");
            showLoad(
                    "The same plan beside deletes",
                    merge + "&deleteWhen=$gone",
                    "[{id: 1, gone: true}, {id: 2, v: 3, w: 3}]");
            showLoad(
                    "A delete that may be older than its row",
                    merge + "&incrementalKey=v&deleteWhen=$gone",
                    "[{id: 2, v: 4, gone: true}]");
            verify();
        }

        @Test
        void staged() throws Exception {
            db.execute("CREATE TABLE stock (id INT PRIMARY KEY ENABLED, n INT)");
            String documents =
                    IntStream.range(0, 20).mapToObj(id -> "{id: " + id + "}").collect(joining(", ", "[", "]"));
            for (String sql : List.of(
                    "INSERT INTO stock VALUES ($id, 0)",
                    "UPDATE stock SET n = 1 WHERE id = $id",
                    "DELETE FROM stock WHERE id = $id")) {
                showLoad("Many documents", "sql-execute:many?sql=" + sql, documents);
            }
            verify();
        }

        @Override
        String sourcesFor(List<String> statements) {
            return VerticaManual.pagesFor(statements);
        }

        /** Without the settings and savepoints of the pool and the driver. */
        @Override
        List<String> takeLoadStatements() {
            List<String> all = standIn.statements();
            List<String> taken = all.subList(seen, all.size());
            seen = all.size();
            return taken.stream()
                    .filter(sql -> !sql.matches("(?is)\\s*(set |.*savepoint|rollback).*"))
                    .toList();
        }
    }

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class Prepared extends Review {
        Prepared() {
            super("vertica/prepared");
        }
    }

    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN_LITERALS)
    class Literals extends Review {
        Literals() {
            super("vertica/literals");
        }
    }
}
