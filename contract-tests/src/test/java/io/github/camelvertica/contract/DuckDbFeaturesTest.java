package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What only DuckDB has, and the traps in its driver. */
@OnDatabase(Engine.DUCKDB)
class DuckDbFeaturesTest extends Contract {
    @Test
    void itsOwnTypesGoInAndComeOutAsPlainValues() throws SQLException {
        db.execute(
                "CREATE TABLE t (mood ENUM('sad', 'glad'), doc JSON, point STRUCT(x INT, day DATE), counts MAP(VARCHAR, INT[]),"
                        + " times TIMESTAMP[], zoned TIMESTAMPTZ[], huge HUGEINT, tiny TINYINT, single FLOAT, bytes BLOB, span INTERVAL,"
                        + " until TIMESTAMP, ancient DATE, nanos TIMESTAMP_NS)");
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("mood", "glad");
        row.put("doc", "{\"a\": 1.10}");
        row.put("point", Map.of("x", 1, "day", LocalDate.of(2024, 1, 2)));
        row.put("counts", Map.of("a", List.of(1, 2)));
        row.put("times", Arrays.asList(LocalDateTime.parse("2024-03-10T02:30"), null));
        row.put("zoned", List.of(OffsetDateTime.parse("2024-11-03T06:30Z")));
        row.put("huge", new BigDecimal("1".repeat(30)));
        row.put("tiny", 7);
        row.put("single", 0.1);
        row.put("bytes", new byte[] {0, '\\', -1});
        row.put("span", Period.of(1, 2, 3));
        row.put("until", LocalDateTime.MAX);
        row.put("ancient", LocalDate.of(-43, 3, 15));
        row.put("nanos", LocalDateTime.parse("2024-03-10T02:30:00.123456789"));

        request("sql-execute:add?sql=INSERT INTO t VALUES ($" + String.join(", $", row.keySet()) + ")", row);

        assertThat(new HashMap<>((Map<?, ?>) request("vertica-select:t?outputType=SelectOne", null)))
                .usingRecursiveComparison()
                .isEqualTo(row);
        assertJson(
                request(
                        "vertica-lookup:t?keys=bytes, single, mood&outputValue=tiny&onMiss=drop",
                        List.of(row, Map.of("bytes", "AA==", "single", 1, "mood", "odd"))),
                "[7]");
    }

    @Test
    void aDecimalThatTheDriverWouldTurnIntoNullIsInvalid() throws SQLException {
        db.execute("CREATE TABLE t (n DECIMAL(9,2))");

        assertThat(failure("sql-execute:add?sql=INSERT INTO t VALUES ($n)", Map.of("n", "1." + "1".repeat(40))))
                .hasMessageContaining("38 digits");
        assertThat(db.column("SELECT n FROM t")).isEmpty();
    }

    @Test
    void aNestedTimestampThatTheDriverMayHaveMovedIsAnError() {
        String select = "sql-execute:read?outputType=SelectOne&sql=SELECT struct_pack(t := %s) AS s";

        assertJson(
                request(select.formatted("TIMESTAMP '2024-03-10 04:00:01'"), null), "{s: {t: '2024-03-10T04:00:01'}}");
        for (String moved : List.of("TIMESTAMP '2024-03-10 02:30:00'", "TIMESTAMPTZ '2024-11-03 06:30:00Z'")) {
            assertThat(failure(select.formatted(moved), null)).hasMessageContainingAll("'s'", "VARCHAR");
        }
    }

    @Test
    void rowsOfOneInsertDoNotRoundEachOther() throws SQLException {
        db.execute("CREATE TABLE t (n DECIMAL(38,1), s VARCHAR)");

        request(
                "sql-execute:add?sql=INSERT INTO t VALUES ($n, $s)",
                json("[{n: " + "9".repeat(37) + ", s: 1}, {n: 1.5, s: {a: [1]}}]"));

        assertJson(db.rows("SELECT * FROM t ORDER BY n"), "[[1.5, '{\"a\":[1]}'], [" + "9".repeat(37) + ", '1']]");
    }

    @Test
    void returningGivesRows() throws SQLException {
        db.execute("CREATE TABLE t (n INT)");

        assertJson(
                request("sql-execute:add?sql=INSERT INTO t VALUES ($n) RETURNING n * 2 AS twice", json("{n: 2}")),
                "[{n: 2, twice: 4}]");
    }

    @Test
    void aTimeoutBetweenRowsIsNotTheDocumentsFault() {
        try (Account streaming = new Account("duckdb://")) {
            context.getRegistry().bind("streaming", streaming);
            request(
                    "sql-execute:make?dataSource=#streaming&sql=CREATE VIEW endless AS SELECT range AS n FROM range(200000000000) WHERE range < 300000 OR hash(range) = 1",
                    null);

            assertThat(failure(
                            "sql-execute:slow?dataSource=#streaming&sql=SELECT n FROM endless WHERE n >= $n&queryTimeout=1s&rejectUri=direct:dead",
                            Map.of("n", 0)))
                    .hasMessageContaining("queryTimeout");
        }
    }

    @Test
    void aPragmasSettingEndsWithItsScript() {
        String half = "SELECT 7 / 2 AS n";

        assertJson(request("sql-execute:set?sql=PRAGMA integer_division = true; " + half, null), "[{n: 3}]");
        assertJson(request("sql-execute:half?sql=" + half, null), "[{n: 3.5}]");
    }

    @Test
    void aRowMayReferToAnEarlierOneWhileAnotherIsRefused() throws SQLException {
        db.execute("CREATE TABLE staff (id INT PRIMARY KEY CHECK (id > 0), boss INT REFERENCES staff (id))");

        request(
                "sql-execute:add?rejectUri=direct:dead&sql=INSERT INTO staff VALUES ($id, $boss)",
                json(
                        "[{id: -1, boss: null}, {id: 1, boss: null}, {id: 2, boss: 1}, {id: 1, boss: 2}, {id: 3, boss: 9}, {id: 4, boss: 2}]"));

        assertJson(db.rows("SELECT id, boss FROM staff ORDER BY id"), "[[1, null], [2, 1], [4, 2]]");
        assertJson(bodies(dead), "[{id: -1, boss: null}, {id: 1, boss: 2}, {id: 3, boss: 9}]");
        assertThat(caught(dead.get(2))).hasMessageContaining("foreign key");
    }

    @Test
    void aTimeoutInterruptsAQuery() {
        assertThat(failure(
                        "sql-execute:slow?sql=SELECT SUM(hash(range)) FROM range(1000000000000)&queryTimeout=100ms",
                        null))
                .hasMessageContaining("queryTimeout");
    }

    @Test
    void aListThatAPlaceholderPutInAResultIsNotSharedWithTheCache() throws SQLException {
        createPeople();
        String lookup = "vertica-lookup:people?keys=id&outputFields=name, $tags AS labels&mergeMode=none";

        ((List<?>) ((Map<?, ?>) request(lookup, json("{id: 1, tags: ['a']}"))).get("labels")).clear();

        assertJson(request(lookup, json("{id: 1, tags: ['a']}")), "{name: 'Ann', labels: ['a']}");
    }
}
