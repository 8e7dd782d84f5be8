package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.redshift.RedshiftSockets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.AdditionalAnswers;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;

@OnDatabase(Engine.REDSHIFT_STAND_IN)
class RedshiftStandInFeaturesTest extends LoadingContract {
    @ParameterizedTest
    @ValueSource(strings = {"cache=never", "preload=true", "batchSize=1"})
    void trailingBlanksAreIgnoredHoweverALookupRuns(String option) throws SQLException {
        createPeople();

        assertJson(
                request(
                        "vertica-lookup:people?keys=city&outputValue=name&" + option,
                        json("[{city: 'Rome  '}, {city: 'Rome'}, {city: 'Lima '}]")),
                "['Cy', 'Cy', 'Di']");
    }

    @Test
    void keysThatDifferInTrailingBlanksAreOneKeyInAMerge() throws SQLException {
        db.execute("CREATE TABLE s (code VARCHAR(4), n INT)", "INSERT INTO s VALUES ('a', 1)");

        load("\"S\"?strategy=merge&primaryKey=code", "[{code: 'a ', n: 2}, {code: 'a  ', n: 3}]");

        assertJson(rowsOf("s"), "[{code: 'a', n: 3}]");
    }

    @Test
    void anErrorAfterATruncateSaysWhatItCommitted() throws SQLException {
        db.execute("CREATE TABLE t (n INT NOT NULL)", "CREATE TABLE u (n INT)");

        assertThat(failure(
                        "sql-execute:renew?sql=INSERT INTO t VALUES (1); TRUNCATE u; INSERT INTO t VALUES (NULL)",
                        null))
                .hasMessageContaining("Statements 1 to 2 stayed committed");
        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"merge&primaryKey=n", "replace", "delete+insert&incrementalKey=n"})
    void aLoadThatReadsItsTableJoinsOnlyASerializableTransaction(String strategy) throws Exception {
        db.execute("CREATE TABLE t (n INT)");
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        routes(route -> {
            route.from("direct:snapshot").transacted("required").to("vertica-load:t?strategy=" + strategy);
            route.from("direct:serializable")
                    .transacted("required")
                    .process(unused -> DataSourceUtils.getConnection(spy.dataSource())
                            .setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE))
                    .to("vertica-load:t?strategy=" + strategy);
        });

        assertThat(failure("direct:snapshot", json("{n: 1}"))).hasStackTraceContaining("snapshot isolation");
        request("direct:serializable", json("{n: 2}"));

        assertThat(db.column("SELECT n FROM t")).containsExactly(2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "merge&primaryKey=v"})
    void anIdentityThatOnlySomeDocumentsFillIsGeneratedForTheOthers(String strategy) throws SQLException {
        db.execute("CREATE TABLE t (id BIGINT NOT NULL DEFAULT default_identity(1, 0, '1,1'), v INT)");

        load("t?strategy=" + strategy, "[{id: 7, v: 1}, {v: 2}]");

        assertJson(db.rows("SELECT v, id = 7, id >= 1000 FROM t ORDER BY v"), "[[1, true, false], [2, false, true]]");
    }

    @Test
    void aTableOfAnotherDatabaseIsNotTakenForOneOfThis() throws SQLException {
        db.execute("CREATE TABLE t (n INT)");
        String table = "." + db.schema() + ".t?strategy=append";

        assertThat(loadFailure("other" + table, "{n: 1}")).hasMessageContaining("not in the account's database");
        load("Redshift" + table, "{n: 2}");

        assertThat(db.column("SELECT n FROM t")).containsExactly(2L);
    }

    @Test
    void keysThatDifferInCaseAreOneKeyInAColumnThatIgnoresIt() throws SQLException {
        db.execute("CREATE TABLE t (code VARCHAR(4) COLLATE case_insensitive, n INT)");
        context.getRegistry().bind("telling", tellingCollation(DataSource.class, account));

        load("t?dataSource=#telling&strategy=merge&primaryKey=code", "[{code: 'a', n: 1}, {code: 'A', n: 2}]");

        assertThat(db.column("SELECT n FROM t")).containsExactly(2L);
    }

    /** Only Redshift's own protocol tells the driver that a column, here {@code code}, ignores case. */
    private static <T> T tellingCollation(Class<T> type, Object target) {
        return mock(type, call -> {
            if (target instanceof ResultSetMetaData columns
                    && call.getMethod().getName().equals("isCaseSensitive")) {
                return !columns.getColumnLabel(call.getArgument(0)).equals("code");
            }
            Object result = AdditionalAnswers.delegatesTo(target).answer(call);
            Class<?> returned = call.getMethod().getReturnType();
            return List.of(Connection.class, PreparedStatement.class, ResultSetMetaData.class)
                            .contains(returned)
                    ? tellingCollation(returned, result)
                    : result;
        });
    }

    @Test
    void aPlaceholderWithoutATypeDoesNotEndTheRoutesTransaction() throws Exception {
        db.execute("CREATE TABLE t (n INT, v VARCHAR(9))");
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to("sql-execute:add?sql=INSERT INTO t (n) VALUES ($n)")
                .to("sql-execute:set?sql=UPDATE t SET v = concat($a, 'b') WHERE n = $n"));

        request("direct:in", json("{n: '1.0', a: 'a'}"));

        assertJson(db.rows("SELECT n, v FROM t"), "[[1, 'ab']]");
    }

    @Test
    void aSerializationErrorIsRetried() throws SQLException {
        db.execute("CREATE TABLE t (n INT)");
        spy.afterStatement(Spy.once("INSERT", sql -> {
            throw new SQLException("ERROR: 1023\n  Detail: Serializable isolation violation on table - 1", "XX000");
        }));

        request("sql-execute:add?retries=1&retryInterval=1ms&sql=INSERT INTO t VALUES (1)", null);

        assertThat(spy.takeStatements()).hasSize(2);
        assertThat(db.column("SELECT n FROM t")).containsExactly(1L);
    }

    @Test
    void theDriverTakesAsManyValuesAsTheDialectAllows() throws SQLException {
        createPeople();
        List<Integer> ids = IntStream.range(4, 4 + dialect().traits().maxParameters())
                .boxed()
                .toList();

        assertJson(
                request(
                        "vertica-select:people?outputFields=name&mergeMode=none&where=id IN ($ids)",
                        Map.of("ids", ids)),
                "[{name: 'Di'}]");
    }

    @Test
    void aBackslashEscapesAQuote() {
        assertJson(
                request(
                        "sql-execute:q?mergeMode=none&sql=SELECT 'a\\'; $b' AS s, CAST($n AS INT) AS n",
                        json("{n: 1}")),
                "[{s: \"a'; $b\", n: 1}]");
    }

    /** The driver changes from text to binary transfer at a statement's sixth run. */
    @Test
    void aTimeWithAZoneIsReadHoweverOftenItsQueryHasRun() throws SQLException {
        db.execute("CREATE TABLE t (id INT, v TIMETZ)", "INSERT INTO t VALUES (0, '24:00:00+00')");
        load("t?strategy=append", "[{id: 1, v: '01:02:03.000004+05:30'}, {id: 2, v: null}]");
        String select = "vertica-select:t?outputFields=v&mergeMode=none&orderBy=id&where=id >= $id";

        for (int run = 0; run < 8; run++) {
            assertJson(request(select, Map.of("id", 1)), "[{v: '01:02:03.000004+05:30'}, {v: null}]");
            assertThat(failure(select, Map.of("id", 0))).hasMessageContaining("24:00:00");
        }
    }

    @Test
    void aLoadCountsLengthsInBytes() throws SQLException {
        db.execute("CREATE TABLE t (v VARCHAR(4), c CHAR(4))");

        assertJson(
                load("t?strategy=append&rejectUri=direct:dead", "[{v: 'éé'}, {v: 'ééa'}, {c: 'é'}]"),
                "{loaded: 1, rejected: 2}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM (VALUES (1)) v",
                "SELECT 1 = ANY(ARRAY[1])",
                "SELECT * FROM generate_series(1, 2)",
                "SELECT CAST(1.5 AS \"numeric\")",
                "SAVEPOINT s",
                "INSERT INTO t VALUES (1) RETURNING n",
                "MERGE INTO t a USING u ON a.n = u.n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (1)",
                "MERGE INTO t USING (SELECT 1 AS n) u ON t.n = u.n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (1)",
                "MERGE INTO t USING u ON t.n = u.n WHEN MATCHED THEN DELETE"
            })
    void theStandInRefusesWhatRedshiftLacks(String sql) throws SQLException {
        db.execute("CREATE TABLE t (n INT)", "CREATE TABLE u (n INT)");

        assertThat(failure("sql-execute:q?sql=" + sql, null)).hasMessageContaining("Redshift has no");
        assertThat(RedshiftSockets.takeRefused(db.schema())).isNotEmpty();
    }

    @Test
    void aDateBcIsNotReadAsOneAd() throws Exception {
        db.execute(
                "CREATE TABLE days (id INT, d DATE)",
                "INSERT INTO days VALUES (1, '0001-01-01'), (2, '0001-12-31 BC')");

        assertJson(request("vertica-select:days?where=id=1&outputFields=d", null), "[{d: '0001-01-01'}]");
        assertThat(failure("vertica-select:days?where=id=2", null)).hasMessageContaining("a date BC");
    }
}
