package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.jdbc.StatementException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which documents sql-execute rejects, what finding them costs, and where they must not go. */
abstract class ExecuteRefusalContract extends Contract {
    private static final String SQL = "sql-execute:step?rejectUri=direct:dead&sql=";
    private static final String INSERT = SQL + "INSERT INTO stock (id, code, n) VALUES ($id, $code, $n)";

    private boolean keyed;
    private boolean checked;

    @BeforeEach
    void stock() throws SQLException {
        keyed = has(Capability.ENFORCED_KEYS);
        checked = has(Capability.INLINE_CHECKS);
        String unique = !keyed ? "" : db.engine().isVertica() ? " UNIQUE ENABLED" : " UNIQUE";
        db.execute("CREATE TABLE stock (id INT " + primaryKey() + ", code VARCHAR(9)" + unique + ", n INT NOT NULL"
                + (checked ? " CHECK (n >= 0)" : "") + ")");
    }

    private static Map<String, Object> document(Object id, String code, Integer n) {
        Map<String, Object> document = new HashMap<>();
        document.put("id", id);
        document.put("code", code);
        document.put("n", n);
        return document;
    }

    private List<Long> rejectedIndexes() {
        return dead.stream()
                .map(reject -> reject.getMessage().getHeader("CamelVerticaDocumentIndex", Long.class))
                .sorted()
                .toList();
    }

    /** The expressions hide their columns from the check of the table's constraints. */
    @ParameterizedTest
    @ValueSource(strings = {"$id, $code, $n", "$id * 1, LOWER($code), $n * 1"})
    void insertsAreRefusedAsTheyWouldBeOneAfterAnother(String row) throws SQLException {
        Random random = new Random(row.length());
        Map<Long, List<Object>> table = new TreeMap<>();
        Set<String> codes = new HashSet<>();
        for (int round = 0; round < 2; round++) {
            List<Object> documents = new ArrayList<>();
            List<Long> refused = new ArrayList<>();
            for (long index = 0; index < 25; index++) {
                long id = random.nextInt(60);
                String code = random.nextInt(6) == 0 ? null : "c" + random.nextInt(60);
                Integer n = random.nextInt(8) == 0 ? null : Integer.valueOf(random.nextInt(9) - 1);
                id += keyed ? 0 : 100 * (25L * round + index);
                documents.add(document(id, code, n));
                if (n == null
                        || (checked && n < 0)
                        || (keyed && (table.containsKey(id) || (code != null && codes.contains(code))))) {
                    refused.add(index);
                } else {
                    table.put(id, Arrays.asList(id, code, (long) n));
                    codes.add(code);
                }
            }
            dead.clear();

            Exchange result = send(SQL + "INSERT INTO stock VALUES (" + row + ")", documents);

            assertThat((List<?>) bodyOf(result)).hasSize(documents.size() - refused.size());
            assertThat(result.getMessage().getHeader("CamelJdbcUpdateCount"))
                    .isEqualTo(documents.size() - refused.size());
            assertThat(rejectedIndexes()).isEqualTo(refused);
            assertThat(db.rows("SELECT * FROM stock ORDER BY id")).isEqualTo(List.copyOf(table.values()));
        }
    }

    @Test
    void anUpdateIsJudgedAfterTheEarlierOnesOfItsRow() throws SQLException {
        needs(Capability.INLINE_CHECKS);
        request(
                INSERT,
                IntStream.range(0, 12).mapToObj(id -> document(id, null, 1)).toList());
        Random random = new Random(15);
        Long[] stock = new Long[12];
        Arrays.fill(stock, 1L);
        List<Object> documents = new ArrayList<>();
        List<Long> refused = new ArrayList<>();
        for (long index = 0; index < 40; index++) {
            int id = random.nextInt(stock.length);
            int change = random.nextInt(7) - 3;
            documents.add(document(id, null, change));
            if (stock[id] + change < 0) {
                refused.add(index);
            } else {
                stock[id] += change;
            }
        }

        request(SQL + "RAW(UPDATE stock SET n = n + $n WHERE id = $id)", documents);

        assertThat(rejectedIndexes()).isNotEmpty().isEqualTo(refused);
        assertThat(db.column("SELECT n FROM stock ORDER BY id")).containsExactly((Object[]) stock);
    }

    @Test
    void hundredsOfRefusedInsertsCostNoStatementEach() throws SQLException {
        // Vertica's stand-in is too slow for more than one chunk.
        int count = db.engine().isVertica() ? 400 : 5_200;
        needs(Capability.TRANSACTIONS);
        // The last ones repeat keys of the chunk before theirs.
        List<?> documents = IntStream.range(0, count)
                .mapToObj(id -> id % 10 < 9
                        ? document(id, null, 1)
                        : keyed && id % 20 == 19 ? document(id % 5_000 - 1, null, 2) : document(id, null, null))
                .toList();

        request(INSERT, documents);

        assertThat(dead).hasSize(count / 10);
        assertJson(db.rows("SELECT COUNT(*), SUM(n) FROM stock"), "[[%1$d, %1$d]]".formatted(count / 10 * 9));
        assertThat(spy.takeStatements().size()).isLessThan(count == 400 ? 35 : 60);
    }

    @Test
    void withoutSavepointsARefusedUpdateDoesNotWriteTheEarlierOnesAgain() throws SQLException {
        assumeTrue(has(Capability.TRANSACTIONS) && !has(Capability.SAVEPOINTS), "There is no replay");
        request(
                INSERT,
                IntStream.range(0, 100).mapToObj(id -> document(id, null, 0)).toList());
        spy.takeStatements();

        request(
                SQL + "UPDATE stock SET n = $n WHERE id = $id&useResultQuery=true",
                IntStream.range(0, 100)
                        .mapToObj(id -> document(id, null, id % 5 == 4 ? null : 1))
                        .toList());

        assertThat(dead).hasSize(20);
        assertJson(db.value("SELECT SUM(n) FROM stock"), "80");
        assertThat(spy.takeStatements().size()).isLessThan(300);
    }

    @Test
    void sqlThatIsWrongForEveryDocumentRejectsNone() throws SQLException {
        for (String sql : List.of(
                "INSERT INTO stock (id, code) VALUES ($id, $code)",
                "INSERT INTO stock VALUES ($id, $code, NULL)",
                "INSERT INTO stock VALUES ($id, $code, CAST(LOWER('x') AS INT))",
                "INSERT INTO stock VALUES (1, 'a', NULL)",
                "INSERT INTO stock VALUES ($id, $code, 1); INSERT INTO stock (id) VALUES ($n)")) {
            failsAndRejectsNone(sql);
        }
    }

    private void failsAndRejectsNone(String sql) throws SQLException {
        for (String options : List.of("", "&autoCommit=true")) {
            assertThat(failure(SQL + sql + options, document(1, null, 7))).isInstanceOf(StatementException.class);
            assertThat(failure(SQL + sql + options, List.of(document(2, "b", 8), document(3, "c", 9))))
                    .isInstanceOf(StatementException.class);
            assertThat(dead).as(sql).isEmpty();
            if (!sql.contains(";")) {
                assertThat(db.column("SELECT id FROM stock")).isEmpty();
            }
        }
    }

    @Test
    void aConstantThatBreaksACheckRejectsNoDocument() {
        assumeTrue(checked && keyed && !db.engine().isVertica(), "The catalog's checks are not read");

        assertThat(failure(SQL + "INSERT INTO stock VALUES ($id, $code, -1)", document(1, "a", 1)))
                .hasMessageContaining("whatever the document");
        assertThat(dead).isEmpty();
    }

    @Test
    void theRunThatTellsWhoseFaultItIsLeavesNothing() throws SQLException {
        db.execute("CREATE TABLE loose (n INT)");

        request(
                SQL + "INSERT INTO loose VALUES (CAST(LOWER($code) AS INT))&autoCommit=true",
                json("[{code: 'x'}, {code: '2'}]"));

        assertJson(bodies(dead), "[{code: 'x'}]");
        assertThat(db.column("SELECT n FROM loose")).containsExactly(2L);
    }

    @Test
    void whereEachChunkCommitsNoConnectionIsHeldWhileRejectsAreSent() throws Exception {
        List<Integer> inUse = new ArrayList<>();
        routes(route -> route.from("direct:count")
                .process(exchange -> inUse.add(account.unwrap(HikariDataSource.class)
                        .getHikariPoolMXBean()
                        .getActiveConnections())));

        request(
                "sql-execute:step?autoCommit=true&rejectUri=direct:count&sql=INSERT INTO stock VALUES ($id, NULL, $n); SELECT 1",
                List.of(document(1, null, 1), document(2, null, null), document(3, null, 1)));

        assertThat(inUse).containsExactly(0);
        assertThat(db.column("SELECT id FROM stock ORDER BY id")).containsExactly(1L, 3L);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 25})
    void aCommentAtTheEndOfAnyLineRejectsNothing(int count, @TempDir Path folder) throws Exception {
        for (String sql : List.of(
                "INSERT INTO stock (id, n)\nVALUES\n($id,\n1\n)\n",
                "UPDATE stock\nSET n = 2\nWHERE\nid = $id\nAND n = 1\n",
                "DELETE FROM stock\nWHERE\nn = 2\nAND id = $id\nAND id >= 0\n")) {
            Path file = Files.writeString(Files.createTempFile(folder, "", ".sql"), sql.replace("\n", " -- why\n"));

            Exchange result = send(SQL + "file:" + file, numbered("id", count));

            assertThat((List<?>) bodyOf(result)).as(sql).hasSize(count);
            assertThat(result.getMessage().getHeader("CamelJdbcUpdateCount")).isEqualTo(count);
        }
    }
}
