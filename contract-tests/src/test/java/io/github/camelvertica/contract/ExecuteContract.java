package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.document.MissingValueException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

abstract class ExecuteContract extends Contract {
    private static final String SQL = "sql-execute:step?sql=";

    @BeforeEach
    void log() throws SQLException {
        db.execute("CREATE TABLE log (id INT " + primaryKey() + ", note VARCHAR(40) NOT NULL, amount NUMERIC(6,2))");
    }

    @Test
    void aWriteLeavesTheBodyAndCountsItsRows() throws SQLException {
        String body = "{\"id\": \" 1 \", \"note\": \"it's; \\\\ $id ?\", \"amount\": 1.005}";

        Exchange result =
                send(SQL + "INSERT INTO log VALUES ($id, $note, $amount)", body, Map.of("CamelJdbcRowCount", 99));

        assertThat(bodyOf(result)).isSameAs(body);
        assertThat(result.getMessage().getHeaders())
                .containsEntry("CamelJdbcUpdateCount", 1)
                .doesNotContainKey("CamelJdbcRowCount");
        assertThat(db.rows("SELECT * FROM log")).containsExactly(List.of(1L, "it's; \\ $id ?", new BigDecimal("1.01")));
        assertThat(failure(SQL + "INSERT INTO log VALUES ($id, 'x', NULL)", json("{id: 2.5}")))
                .isInstanceOf(InvalidValueException.class);
    }

    @Test
    void theLastStatementsRowsAreGivenAsByASelect() throws Exception {
        String script = SQL
                + "INSERT INTO log VALUES ($id, 'a', 1); SELECT 0; (SELECT COUNT(*) AS n FROM log WHERE id <= $id);";
        routes(route -> {
            route.from("direct:script")
                    .to(script + "&outputType=StreamList")
                    .split(route.body())
                    .to("direct:out");
            route.from("direct:query")
                    .to(SQL + "SELECT id FROM log ORDER BY id&outputType=StreamList&chunkSize=4")
                    .split(route.body())
                    .to("direct:out");
        });

        assertJson(request(script, json("{id: 1}")), "[{id: 1, n: 1}]");
        assertJson(
                request(script + "&outputType=SelectOne&into=seen", json("[{id: 2}, {id: 3}]")),
                "[{id: 2, seen: {n: 2}}, {id: 3, seen: {n: 3}}]");
        request("direct:script", json("{id: 4}"));
        request("direct:query", null);
        assertJson(bodies(out), "[{n: 4}, [{id: 1}, {id: 2}, {id: 3}, {id: 4}]]");
    }

    @Test
    void aScriptFromAFileIsSplitOnlyAtItsOwnSemicolons(@TempDir Path folder) throws Exception {
        Path script = Files.writeString(folder.resolve("script.sql"), """
                -- First; with $nothing and a quote: '
                CREATE TABLE made (n INT, note VARCHAR(9));;
                INSERT INTO made /* ; */ VALUES ($n, 'a;b');
                SELECT note FROM made WHERE n = $n; -- done;
                """.replace("\n", "\r\n"));

        Object result = request(SQL + "file:" + script + "&useResultQuery=true&outputType=SelectOne", json("{n: '5'}"));

        assertThat(((Map<?, ?>) result).get("note")).isEqualTo("a;b");
        List<?> reports = (List<?>) ((Map<?, ?>) result).get("resultQuery");
        assertThat(reports).hasSize(3);
        assertThat(((Map<?, ?>) reports.get(0)).get("message")).isEqualTo("CREATE succeeded");
        assertJson(
                reports.subList(1, 3),
                "[{statement: \"INSERT INTO made /* ; */ VALUES ($n, 'a;b')\", status: 'success', updateCount: 1},"
                        + " {statement: 'SELECT note FROM made WHERE n = $n', status: 'success', rowCount: 1}]");
    }

    @Test
    void aScriptIsOneTransactionUnlessItSaysOtherwise() throws SQLException {
        String script = SQL
                + "INSERT INTO log VALUES (1, 'a', 1); INSERT INTO log VALUES (2, $note, 1); INSERT INTO log VALUES (3, 'c', 1)";

        if (has(Capability.TRANSACTIONS)) {
            assertThat(failure(script, json("{note: null}")))
                    .hasMessageContainingAll("statement 2 of 3", "No statement of this run stayed");
        } else {
            assertThat(failure(script, json("{note: null}"))).hasMessageContaining("Statement 1 stayed committed");
            assertThat(db.column("SELECT id FROM log")).containsExactly(1L);
            db.execute("DELETE FROM log");
        }
        assertThat(failure(script + "&autoCommit=true", json("{}"))).isInstanceOf(MissingValueException.class);
        assertThat(db.column("SELECT id FROM log")).isEmpty();

        assertThat(failure(script + "&autoCommit=true&rejectUri=direct:dead", json("{note: null}")))
                .hasMessageContainingAll("statement 2 of 3", "Statement 1 stayed committed");
        assertThat(db.column("SELECT id FROM log")).containsExactly(1L);
        assertThat(dead).as("half written, so not rejected").isEmpty();
    }

    @Test
    void anErrorSaysWhatDdlHasCommitted() throws SQLException {
        Exception failure = failure(
                SQL
                        + "INSERT INTO log VALUES (1, 'a', 1); CREATE TABLE made (n INT); INSERT INTO log VALUES (2, NULL, 1)",
                null);

        boolean ddlCommits = !has(Capability.TRANSACTIONAL_DDL);
        assertThat(failure)
                .hasMessageContaining(
                        ddlCommits ? "Statements 1 to 2 stayed committed" : "No statement of this run stayed");
        assertThat(db.column("SELECT id FROM log")).hasSize(ddlCommits ? 1 : 0);
    }

    @Test
    void anErrorInALateRowOfAnEarlierStatementIsNotSwallowed() throws SQLException {
        createNumbers(4);

        Exception failure = failure(
                SQL
                        + "SELECT CAST(CASE WHEN n = 9999 THEN 'x' ELSE '1' END AS INT) FROM numbers; INSERT INTO log VALUES (1, 'a', 1)",
                null);

        assertThat(failure).hasMessageContaining("statement 1 of 2");
        assertThat(db.column("SELECT id FROM log")).isEmpty();
    }

    @Test
    void aWriteOnAPoolWithoutAutoCommitIsCommitted() throws SQLException {
        try (HikariDataSource manual = new HikariDataSource()) {
            manual.setJdbcUrl(db.jdbcUrl());
            manual.setAutoCommit(false);
            manual.setMaximumPoolSize(1);
            context.getRegistry().bind("manual", manual);

            request(SQL + "INSERT INTO log VALUES (1, 'a', 1)&dataSource=#manual", null);
        }

        assertThat(db.column("SELECT id FROM log")).containsExactly(1L);
    }

    @Test
    void aRefusedDocumentIsRejectedAndStopsItsRoute() throws Exception {
        boolean keyed = has(Capability.ENFORCED_KEYS);
        String refused = "{note: '" + "secret".repeat(keyed ? 1 : 7) + "'}";
        routes(route -> route.from("direct:in")
                .to(SQL + "INSERT INTO log VALUES (1, $note, 1)&rejectUri=direct:dead")
                .to("direct:out"));

        request("direct:in", json("{note: 'first'}"));
        request("direct:in", json(refused));

        assertJson(bodies(out), "[{note: 'first'}]");
        assertJson(bodies(dead), "[" + refused + "]");
        assertThat(caught(dead.get(0)))
                .hasMessageContainingAll("Step 'step'", keyed ? "same key" : "refused a value")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aSingleRejectIsTheBodyAsItCame() {
        String insert = SQL + "INSERT INTO log VALUES (:#id, 'a', 1)&rejectUri=direct:dead";

        bodyOf(send(insert, "<order/>", Map.of("id", "x")));

        assertThat(bodies(dead)).containsExactly("<order/>");
    }

    @Test
    void rejectedDocumentsNeverGoOnAsResults() {
        assertJson(
                request(SQL + "SELECT note FROM log WHERE id = $id&rejectUri=direct:dead", json("[{id: 'x'}, {}]")),
                "[]");
        assertThat(dead).hasSize(2);
    }

    @Test
    void aUsedUpIteratorNeverLooksEmpty() {
        Iterator<?> left = (Iterator<?>) request(
                SQL + "INSERT INTO log VALUES ($id, 'a', 1)", numbered("id", 2).iterator());
        assertThatThrownBy(left::hasNext).isInstanceOf(DocumentException.class);

        assertJson(
                request(
                        "vertica-select:log?where=id = $id&outputHeader=found",
                        numbered("id", 2).iterator()),
                "[{id: 0}, {id: 1}]");
    }

    @Test
    void validationNeverWrites() throws Exception {
        routes(route -> route.from("direct:in")
                .to(SQL + "INSERT INTO log VALUES ($id, 'a', 1); DROP TABLE log&executionMode=ValidateAndExecute"));

        assertThat(db.column("SELECT id FROM log")).isEmpty();
        // A driver that does not ask the database about a write cannot have it checked.
        needs(Capability.PARAMETER_TYPES);
        assertThat(startFailure(SQL + "UPDATE log SET ntoe = $note&executionMode=ValidateAndExecute"))
                .hasMessageContaining("Did you mean note");
    }
}
