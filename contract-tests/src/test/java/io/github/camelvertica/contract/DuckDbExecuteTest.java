package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.internal.value.Json;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What sql-execute does without savepoints, and with more documents than it holds. */
@OnDatabase(Engine.DUCKDB)
class DuckDbExecuteTest extends Contract {
    private static final String SQL = "sql-execute:step?rejectUri=direct:dead&sql=";

    @Test
    void aRowMayReferToAnEarlierOneOfItsTableAndToNoMissingOne() throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, parent INT REFERENCES t (id))");

        request(
                SQL + "INSERT INTO t VALUES ($id, $parent)",
                json(
                        "[{id: 1, parent: null}, {id: 2, parent: 1}, {id: 3, parent: 9}, {id: 4, parent: 3}, {id: 5, parent: 2}]"));

        assertJson(bodies(dead), "[{id: 3, parent: 9}, {id: 4, parent: 3}]");
        assertThat(db.column("SELECT id FROM t ORDER BY id")).containsExactly(1L, 2L, 5L);
    }

    @Test
    void aForeignKeyIsAskedForAWholeChunk() throws SQLException {
        db.execute(
                "CREATE TABLE \"A b\" (id INT PRIMARY KEY)",
                "INSERT INTO \"A b\" VALUES (0)",
                "CREATE TABLE t (id INT, a INT REFERENCES \"A b\" (id), CHECK (id + a + id < 300))");

        request(
                SQL + "INSERT INTO t VALUES ($id, $a)",
                IntStream.range(0, 200)
                        .mapToObj(id -> Map.of("id", id, "a", id % 2))
                        .toList());

        assertJson(db.rows("SELECT COUNT(*), MAX(id) FROM t"), "[[75, 148]]");
        assertThat(dead).hasSize(125);
        assertThat(spy.takeStatements()).hasSizeLessThan(12);
    }

    @Test
    void aRefusedUpsertOfANewKeyDoesNotWriteTheEarlierOnesAgain() throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT CHECK (n >= 0))");

        request(
                SQL
                        + "INSERT INTO t (id, n) VALUES ($id, $n) ON CONFLICT (id) DO UPDATE SET n = EXCLUDED.n&useResultQuery=true",
                IntStream.range(0, 60)
                        .mapToObj(id -> Map.of("id", id, "n", id % 3 - 1))
                        .toList());

        assertThat(dead).hasSize(20);
        assertThat(db.column("SELECT id FROM t")).hasSize(40);
        assertThat(spy.takeStatements()).hasSizeLessThan(180);
    }

    @Test
    void theSurvivorsOfALargeFileGoOnAsAnIterator(@TempDir Path folder) throws Exception {
        db.execute("CREATE TABLE t (id INT NOT NULL)", "CREATE TABLE later (id INT)");
        Path file = Files.write(
                folder.resolve("in.jsonl"),
                IntStream.range(0, 10_100)
                        .mapToObj(id -> "{\"id\": " + (id % 5_000 == 50 ? null : id) + "}")
                        .toList());
        routes(route -> route.from("direct:in")
                .streamCache("false")
                .to(SQL + "INSERT INTO t VALUES ($id)")
                .validate(route.body().isInstanceOf(Iterator.class))
                .to("sql-execute:later?sql=INSERT INTO later VALUES ($id)"));

        request("direct:in", file.toFile());

        assertThat(dead).hasSize(3);
        assertJson(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM later"), "[[10097, 10097]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"list", "iterator", "stream", "array", "lines", "file"})
    void aRejectedDocumentReachesNoLaterStep(String kind, @TempDir Path folder) throws Exception {
        db.execute("CREATE TABLE stock (id INT, n INT NOT NULL)", "CREATE TABLE later (id INT)");
        String later = "sql-execute:later?sql=INSERT INTO later VALUES ($id)";
        routes(route -> {
            route.from("direct:write")
                    .to(SQL + "INSERT INTO stock VALUES ($id, $n)")
                    .to(later);
            route.from("direct:read")
                    .to(SQL + "SELECT n FROM stock WHERE id = $id&outputHeader=found")
                    .to(later);
        });
        List<?> documents = (List<?>) json("[{id: 1, n: 1}, {id: 'x', n: 1}, {id: 3, n: null}]");
        String lines = documents.stream().map(Json::write).collect(joining("\n"));
        Callable<Object> body = () -> switch (kind) {
            case "list" -> documents;
            case "iterator" -> documents.iterator();
            case "stream" -> documents.stream();
            case "array" -> Json.write(documents);
            case "lines" -> new ByteArrayInputStream(lines.getBytes(UTF_8));
            default -> Files.writeString(folder.resolve("in.jsonl"), lines).toFile();
        };

        request("direct:write", body.call());
        request("direct:read", body.call());

        assertThat(db.column("SELECT id FROM later ORDER BY id")).containsExactly(1L, 1L, 3L);
        assertThat(dead).hasSize(3);
    }

    @Test
    void aChainOfParentsIsNotWrittenAgainForEachChunk() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, parent INT REFERENCES t (id))", "INSERT INTO t VALUES (0, NULL)");
        // Large documents make short chunks.
        String padding = "x".repeat(2 << 20);
        int count = 240;

        request(
                SQL + "INSERT INTO t VALUES ($id, $parent)",
                IntStream.range(0, count)
                        .mapToObj(n -> Map.of("id", n + 1, "parent", n, "padding", padding))
                        .toList());

        assertThat(db.column("SELECT id FROM t")).hasSize(count + 1);
        assertThat(spy.takeStatements().size()).isLessThan(6 * count);
    }
}
