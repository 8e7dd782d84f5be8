package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.camel.AsyncProducer;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What sql-execute does only on PostgreSQL. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresExecuteTest extends Contract {
    private static final String SQL = "sql-execute:step?sql=";
    private static final String REJECTING = "sql-execute:step?rejectUri=direct:dead&sql=";

    @Override
    String accountUrl() throws IOException {
        return throughProxy();
    }

    @Test
    void aMessageOfOneDocumentOrOfTenIsOneRoundTrip() throws Exception {
        db.execute("CREATE TABLE t (id INT)");
        routes(route -> route.from("direct:in").to(REJECTING + "INSERT INTO t VALUES ($id)"));

        // The least of several, since types are read again each second.
        for (Object body : List.of(Map.of("id", 1), numbered("id", 10))) {
            assertThat(LongStream.range(0, 5)
                            .map(unused -> {
                                long before = proxy.roundTrips();
                                request("direct:in", body);
                                return proxy.roundTrips() - before;
                            })
                            .min())
                    .hasValue(1);
        }
    }

    @Test
    void aLostCommitIsReportedToEachExchangeThatSharedIt() throws Exception {
        db.execute("CREATE TABLE t (id INT)");
        routes(route -> route.from("direct:in").to(SQL + "INSERT INTO t VALUES ($id)&pipelined=true"));
        request("direct:in", Map.of("id", -1));
        CountDownLatch allSent = new CountDownLatch(1);
        Spy.Hook loseTheGroup = Spy.once("#rows", sql -> proxy.loseNextAnswer());
        spy.beforeStatement(sql -> {
            allSent.await();
            loseTheGroup.on(sql);
        });
        AsyncProducer sender = context.getEndpoint("direct:in").createAsyncProducer();
        sender.start();

        List<CompletableFuture<Exchange>> sent = numbered("id", 6).stream()
                .map(this::createExchangeWithBody)
                .map(sender::processAsync)
                .toList();
        allSent.countDown();

        assertThat(sent.stream().map(CompletableFuture::join).filter(Exchange::isFailed))
                .hasSizeGreaterThan(1)
                .allSatisfy(
                        exchange -> assertThat(exchange.getException()).isInstanceOf(UnknownOutcomeException.class));
        assertThat(db.column("SELECT id FROM t")).hasSize(7).doesNotHaveDuplicates();
    }

    @Test
    void thousandsOfRefusalsLeaveNoLockEach() throws SQLException {
        // No constraint of the table explains these, so each is found under savepoints.
        db.execute("CREATE TABLE t (id INT, code VARCHAR(1))");
        List<Long> locks = new ArrayList<>();
        AtomicInteger statements = new AtomicInteger();
        spy.beforeStatement(sql -> {
            if (statements.incrementAndGet() % 500 == 0) {
                locks.add(
                        (Long)
                                db.value(
                                        "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'transactionid' AND pid IN (SELECT pid FROM pg_locks WHERE relation = 't'::regclass)"));
            }
        });

        request(
                REJECTING + "INSERT INTO t VALUES ($id, $code)",
                IntStream.range(0, 2_000)
                        .mapToObj(id -> Map.of("id", id, "code", id % 10 == 9 ? "no" : "y"))
                        .toList());

        assertThat(dead).hasSize(200);
        assertThat(locks).isNotEmpty().allMatch(held -> held < 5);
    }

    @Test
    void aDeferredConstraintRefusesOnlyTheDocumentsThatBreakIt() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, parent INT REFERENCES t DEFERRABLE INITIALLY DEFERRED, seat INT UNIQUE DEFERRABLE INITIALLY DEFERRED)");
        String insert = "INSERT INTO t VALUES ($id, $parent, $seat)&missingAsNull=true";

        request(
                REJECTING + insert,
                json(
                        "[{id: 1, parent: 3}, {id: 2, parent: 9}, {id: 3, parent: 5, seat: 1}, {id: 4, seat: 2}, {id: 5}, {id: 6, seat: 2}]"));
        request(REJECTING + insert + "&retries=1", json("{id: 7, parent: 9}"));
        request(REJECTING + "UPDATE t SET seat = $seat WHERE id = $id", json("[{id: 3, seat: 2}, {id: 4, seat: 1}]"));
        BatchException failure = (BatchException) failure(SQL + insert, json("[{id: 8}, {id: 10, parent: 9}]"));

        assertJson(bodies(dead), "[{id: 2, parent: 9}, {id: 6, seat: 2}, {id: 7, parent: 9}]");
        assertThat(failure.getFailures())
                .extracting(BatchException.Failure::index)
                .containsExactly(1L);
        assertJson(db.rows("SELECT id, seat FROM t ORDER BY id"), "[[1, null], [3, 2], [4, 1], [5, null]]");
    }

    @Test
    void foreignKeysAndUniqueIndexesAreAskedForAWholeChunk() throws SQLException {
        db.execute(
                "CREATE TABLE parent (a INT, b TEXT, PRIMARY KEY (a, b))",
                "INSERT INTO parent VALUES (0, 'x')",
                "CREATE TABLE t (id INT, b TEXT, a INT, FOREIGN KEY (a, b) REFERENCES parent, CHECK (id + a < 190))",
                "CREATE UNIQUE INDEX once ON t (id) INCLUDE (a)",
                "INSERT INTO t (id) SELECT generate_series(0, 49)");

        request(
                REJECTING + "INSERT INTO t (a, b, id) VALUES ($a, $b, $id)",
                IntStream.range(0, 200)
                        .mapToObj(id -> Map.of("id", id, "a", id % 2, "b", "x"))
                        .toList());

        assertJson(db.rows("SELECT COUNT(*), MIN(id), MAX(id) FROM t WHERE b = 'x'"), "[[70, 50, 188]]");
        assertThat(dead).hasSize(130);
        assertThat(((StatementException) caught(dead.get(0))).getConstraint()).isEqualTo("once");
        assertThat(spy.takeStatements()).hasSizeLessThan(12);
    }

    @Test
    void aTriggerThatMendsRowsHasItsSay() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL CHECK (n >= 0), m INT NOT NULL)",
                "CREATE FUNCTION mend() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.n = abs(NEW.n); NEW.m = 0; RETURN NEW; END'",
                "CREATE TRIGGER mend BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION mend()");

        request(
                REJECTING + "INSERT INTO t (id, n) VALUES ($id, $n)",
                json("[{id: 1, n: -1}, {id: 2, n: null}, {id: 3, n: -3}]"));

        assertJson(bodies(dead), "[{id: 2, n: null}]");
        assertThat(db.column("SELECT n FROM t ORDER BY id")).containsExactly(1L, 3L);
    }

    @Test
    void anAccountThatMayOnlyInsertStillHasItsBadDocumentsFound() throws SQLException {
        String role = "writer_" + UUID.randomUUID().toString().substring(0, 8);
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY)",
                "CREATE ROLE " + role,
                "GRANT USAGE ON SCHEMA " + db.schema() + " TO " + role,
                "GRANT INSERT ON t TO " + role);
        try (HikariDataSource writer = new HikariDataSource()) {
            writer.setJdbcUrl(db.jdbcUrl());
            writer.setMaximumPoolSize(1);
            writer.setConnectionInitSql("SET ROLE " + role);
            context.getRegistry().bind("writer", writer);

            request(REJECTING + "INSERT INTO t VALUES ($id)&dataSource=#writer", json("[{id: 1}, {id: 1}, {id: 2}]"));
        }

        assertJson(bodies(dead), "[{id: 1}]");
        assertThat(db.column("SELECT id FROM t ORDER BY id")).containsExactly(1L, 2L);
    }

    @Test
    void theSessionIsClearedBeforeTheCommit() throws SQLException {
        db.execute("CREATE TABLE t (n INT)");
        List<Object> locksAtCommit = new ArrayList<>();
        spy.beforeCommit(sql -> locksAtCommit.add(
                db.value("SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = 1407")));

        request(
                SQL
                        + "SET work_mem = '9MB'; SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; SELECT pg_advisory_lock(1407); INSERT INTO t VALUES (1)",
                null);

        assertThat(locksAtCommit).containsExactly(0L);
        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @Test
    void aSettingThatTheDriverRefusesIsNoLostCommit() {
        assertThat(failure(SQL + "SET DateStyle = 'German'; SELECT 1&autoCommit=true", null))
                .isExactlyInstanceOf(StatementException.class)
                .hasMessageContaining("DateStyle");
    }

    @Test
    void aReturningCountsItsRows() throws SQLException {
        db.execute("CREATE TABLE t (id INT)");

        assertThat(send(SQL + "INSERT INTO t VALUES ($id), ($id) RETURNING id", numbered("id", 2))
                        .getMessage()
                        .getHeaders())
                .containsEntry("CamelJdbcUpdateCount", 4);
        assertThat(send(SQL + "WITH gone AS (DELETE FROM t RETURNING id) SELECT COUNT(*) FROM gone", null)
                        .getMessage()
                        .getHeaders())
                .containsEntry("CamelJdbcRowCount", 1)
                .doesNotContainKey("CamelJdbcUpdateCount");
    }

    @Test
    void aDumpOfASchemaRunsAsAScript(@TempDir Path folder) throws Exception {
        Path dump = Files.writeString(folder.resolve("schema.sql"), """
                \\restrict 9aZ0key

                SET check_function_bodies = false;
                SELECT pg_catalog.set_config('search_path', '', false);
                CREATE FUNCTION SCHEMA_.twice(integer) RETURNS integer LANGUAGE sql AS $_$ SELECT $1 * 2; $_$;
                CREATE FUNCTION SCHEMA_.half(integer) RETURNS integer LANGUAGE sql RETURN ($1 / 2);
                CREATE TABLE SCHEMA_.t (id integer, tags jsonb, CONSTRAINT tagged CHECK ((tags ? 'a'::text)));

                \\unrestrict 9aZ0key
                """.replace("SCHEMA_", db.schema()));

        request(SQL + "file:" + dump, null);

        assertJson(request(SQL + "SELECT twice(half(8)) AS n, COUNT(*) AS stored FROM t", null), "[{n: 8, stored: 0}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sql-execute:step?sql=INSERT INTO t VALUES ($id, $p) | 0
            sql-execute:step?sql=INSERT INTO t VALUES ($id, $p) | 6000
            vertica-load:t?strategy=append | 0
            vertica-load:t?strategy=append | 6000
            """)
    void aDocumentThatADeferredConstraintRefusesTakesNoKey(String uri, int more) throws Exception {
        db.execute(
                "CREATE TABLE parent (id INT PRIMARY KEY)",
                "INSERT INTO parent VALUES (1)",
                "CREATE TABLE t (id INT PRIMARY KEY, p INT REFERENCES parent DEFERRABLE INITIALLY DEFERRED)");
        routes(route -> route.from("direct:in").to(uri + "&rejectUri=direct:dead"));
        List<Object> documents = new ArrayList<>((List<?>) json("[{id: 1, p: 999}, {id: 1, p: 1}, {id: 'x', p: 1}]"));
        IntStream.range(0, more).forEach(n -> documents.add(Map.of("id", n + 2, "p", 1)));

        request("direct:in", documents);

        assertThat(bodies(dead)).containsExactlyInAnyOrder(documents.get(0), documents.get(2));
        assertThat(db.column("SELECT id FROM t WHERE p = 1")).hasSize(more + 1);
    }

    @Test
    void aDocumentWithoutAPositionIsRejectedBesideADeferredRefusal() throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, p INT REFERENCES t DEFERRABLE INITIALLY DEFERRED)");
        List<?> documents = (List<?>) json("[{id: 1, p: 9, at: 1}, {id: 2, p: 1}, {id: 1, p: 1, at: 3}]");

        request(REJECTING + "INSERT INTO t VALUES ($id, $p)&checkpoint=c&position=$at", documents);

        assertThat(bodies(dead)).containsExactlyInAnyOrder(documents.get(0), documents.get(1));
        assertJson(db.rows("SELECT * FROM t"), "[[1, 1]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TEMP s", "LOCAL TEMPORARY TABLE s", "pg_temp.s"})
    void eachDocumentSelectsIntoATemporaryTableOfItsOwn(String target) {
        String script = "SELECT 7 AS n INTO " + target + "; INSERT INTO s VALUES ($id); SELECT SUM(n) AS n FROM s";

        assertJson(request(SQL + script + "&mergeMode=none", numbered("id", 3)), "[{n: 7}, {n: 8}, {n: 9}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{id: 1, note: null}", "[{id: 1, note: null}]"})
    void aDocumentWhoseFunctionHasCommittedIsNotRejected(String body) throws SQLException {
        db.execute(
                "CREATE TABLE orders (id INT)",
                "CREATE TABLE audit (id INT, note TEXT NOT NULL)",
                "CREATE FUNCTION add_order(n INT) RETURNS INT LANGUAGE sql AS 'INSERT INTO orders VALUES (n) RETURNING id'");
        String audit = "; INSERT INTO audit VALUES ($id, $note)&autoCommit=true";

        assertThat(failure(REJECTING + "SELECT add_order($id)" + audit, json(body)))
                .hasMessageContaining("Statement 1 stayed committed");
        assertThat(dead).isEmpty();
        assertThat(db.column("SELECT id FROM orders")).containsExactly(1L);

        request(REJECTING + "SELECT COUNT(*) FROM (SELECT id FROM orders) o WHERE id IN ($id)" + audit, json(body));
        assertThat(dead).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 100 * COUNT(answered) / COUNT(*) AS n FROM calls WHERE agent = $agent",
                "SELECT 50 / CAST(EXISTS (SELECT FROM calls WHERE agent = $agent) AS INT) AS n"
            })
    void aQueryThatFailsOnlyWhereNoRowMatchesRejectsThatDocument(String sql) throws SQLException {
        db.execute("CREATE TABLE calls (agent INT, answered INT)", "INSERT INTO calls VALUES (0, 1), (0, NULL)");

        assertJson(request(REJECTING + sql, numbered("agent", 2)), "[{agent: 0, n: 50}]");
        assertJson(bodies(dead), "[{agent: 1}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NUMERIC(4,2) | 0.19 | 0.1900001 | 9
            TIME(0) | 10:00:00 | 10:00:00.2 | 11:00:00
            TIMESTAMP(0) | 2024-03-04T10:00:00 | 2024-03-04T10:00:00.2 | 2024-03-04T11:00:00
            TIMESTAMPTZ(0) | 2024-03-04T10:00:00Z | 2024-03-04T10:00:00.2Z | 2024-03-04T11:00:00Z
            INTERVAL(0) | PT1S | PT1.2S | PT9S
            """)
    void aReferenceIsJudgedAsItIsRounded(String type, String stored, String near, String far) throws SQLException {
        db.execute(
                "CREATE TABLE parent (v " + type + " PRIMARY KEY)",
                "INSERT INTO parent VALUES ('" + stored + "')",
                "CREATE TABLE t (v " + type + " REFERENCES parent)");

        request(REJECTING + "INSERT INTO t VALUES ($v)", List.of(Map.of("v", near), Map.of("v", far)));

        assertThat(bodies(dead)).containsExactly(Map.of("v", far));
        assertJson(db.value("SELECT COUNT(*) FROM t"), "1");
    }
}
