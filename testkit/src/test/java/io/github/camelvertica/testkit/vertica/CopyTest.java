package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import com.vertica.jdbc.VerticaConnection;
import com.vertica.jdbc.VerticaCopyStream;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends StandInTestBase {
    private record Outcome(long loaded, List<Long> rejected) {}

    @BeforeEach
    void createTable() throws SQLException {
        run("CREATE TABLE t (n INT NOT NULL, s VARCHAR(5))");
    }

    private Outcome copy(String sql, String data) throws SQLException {
        VerticaCopyStream stream = new VerticaCopyStream(connection.unwrap(VerticaConnection.class), sql);
        stream.start();
        stream.addStream(new ByteArrayInputStream(data.getBytes(UTF_8)));
        stream.execute();
        List<Long> rejected = List.copyOf(stream.getRejects());
        return new Outcome(stream.finish(), rejected);
    }

    private int[] batch(String sql, String... values) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i += 2) {
                insert.setString(1, values[i]);
                insert.setString(2, values[i + 1]);
                insert.addBatch();
            }
            return insert.executeBatch();
        }
    }

    private List<Object> texts() throws SQLException {
        return db.column("SELECT s FROM t ORDER BY n");
    }

    @Test
    void theDefaultsAreBarBackslashAndEmptyForNull() throws SQLException {
        assertThat(copy("COPY t FROM STDIN", "1|a\\|b\n\n2|\n3|\\\\\\\nx\n4|\t\r."))
                .isEqualTo(new Outcome(4, List.of()));
        assertThat(texts()).containsExactly("a|b", null, "\\\nx", "\t\r.");
    }

    @Test
    void controlBytesCanBeTheMarkers() throws SQLException {
        copy(
                "COPY /*+LABEL('l')*/ t (s, \"N\") FROM STDIN DELIMITER E'\\001' RECORD TERMINATOR E'\\002' NULL AS E'\\x03' ESCAPE AS E'\\004'",
                "\u00011\u0002" + "\u0003\u00012\u0002" + "\u0004\u0003\u00013\u0002"
                        + "\\\n\u0004\u0002\u00014\u0002");

        assertThat(texts()).containsExactly("", null, "\u0003", "\\\n\u0002");
    }

    @Test
    void escapesCanBeTurnedOff() throws SQLException {
        copy("COPY t FROM STDIN DELIMITER ',' RECORD TERMINATOR E'\\r\\n' NO ESCAPE", "1,a\\\r\n2,b\nc\r\n");

        assertThat(texts()).containsExactly("a\\", "b\nc");
    }

    @Test
    void binaryColumnsLoadFromHex() throws SQLException {
        run("CREATE TABLE b (v VARBINARY(2))");

        assertThat(copy("COPY b (v FORMAT 'hex') FROM STDIN", "0x00ff\nzz\n")).isEqualTo(new Outcome(1, List.of(2L)));
        assertThat(db.value("SELECT v FROM b")).isEqualTo(new byte[] {0, -1});
    }

    @Test
    void longTextIsCutUnlessLengthsAreEnforced() throws SQLException {
        assertThat(copy("COPY t FROM STDIN", "1|ééé\n")).isEqualTo(new Outcome(1, List.of()));
        assertThat(copy("COPY t FROM STDIN ENFORCELENGTH", "2|ééé\nx|a\n3\n4|ok\n"))
                .isEqualTo(new Outcome(1, List.of(1L, 2L, 3L)));
        assertThat(texts()).containsExactly("éé", "ok");
    }

    @Test
    void abortOnErrorLoadsNothing() throws SQLException {
        assertFails(
                "22V04",
                2035,
                () -> copy(
                        "COPY t FROM STDIN ABORT ON ERROR",
                        "1|a\n".repeat(70_000) + "x|b\n" + "1|a\n".repeat(140_000)));
        run("INSERT INTO t VALUES (1, 'after')");

        assertThat(texts()).containsExactly("after");
    }

    @Test
    void copyCommitsTheTransactionUnlessToldNotTo() throws SQLException {
        connection.setAutoCommit(false);
        run("INSERT INTO t VALUES (1, 'a')");
        copy("COPY t FROM STDIN", "2|b\n");
        copy("COPY t FROM STDIN NO COMMIT", "3|c\n");
        connection.rollback();

        assertThat(texts()).containsExactly("a", "b");
    }

    @Test
    void aFailingSourceLoadsNothing() throws SQLException {
        VerticaCopyStream stream =
                new VerticaCopyStream(connection.unwrap(VerticaConnection.class), "COPY t FROM STDIN");
        InputStream closed = InputStream.nullInputStream();
        assertDoesNotThrow(closed::close);
        stream.start();
        stream.addStream(new SequenceInputStream(
                new ByteArrayInputStream("1|a\n".repeat(100_000).getBytes(UTF_8)), closed));

        assertFails("08S01", 100024, stream::execute);
        run("INSERT INTO t VALUES (1, 'after')");
        assertThat(texts()).containsExactly("after");
    }

    @Test
    void aFillerIsReadAndNotLoaded() throws SQLException {
        Outcome outcome = copy("COPY t (n, unused FILLER VARCHAR(1), s) FROM STDIN", "1|x|a\n2|b\n");

        assertThat(outcome.rejected()).containsExactly(2L);
        assertThat(texts()).containsExactly("a");
    }

    @Test
    void aHundredThousandRowsLoadInSeconds() throws SQLException {
        String data =
                IntStream.rangeClosed(1, 100_000).mapToObj(n -> n + "|abc\n").collect(Collectors.joining());

        Outcome outcome = assertTimeout(Duration.ofSeconds(10), () -> copy("COPY t FROM STDIN", data));
        assertThat(outcome.loaded()).isEqualTo(100_000);
        assertThat(db.value("SELECT SUM(n) FROM t")).isEqualTo(5_000_050_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO t VALUES (?, ?)", "INSERT INTO t (n, s) VALUES (?, ?)"})
    void aBatchRejectsRowsAndLoadsTheRest(String sql) throws SQLException {
        assertThatThrownBy(() -> batch(sql, "1", "", "x", "b", "3", null, "4", "ééé"))
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).containsExactly(1, -3, 1, -3));
        assertThat(texts()).containsExactly("", null);
    }

    @Test
    void aBrokenConstraintFailsTheWholeBatch() throws SQLException {
        run("ALTER TABLE t ADD PRIMARY KEY (n) ENABLED");

        assertThatThrownBy(() -> batch("INSERT INTO t VALUES (?, ?)", "1", "a", null, "b"))
                .hasMessageContaining("2501");
        assertThatThrownBy(() -> batch("INSERT INTO t VALUES (?, ?)", "1", "a", "1", "b"))
                .hasMessageContaining("6745");
        assertThat(texts()).isEmpty();
    }

    @Test
    void batchesBelongToTheTransaction() throws SQLException {
        connection.setAutoCommit(false);
        batch("INSERT INTO t VALUES (?, ?)", "1", "a", "2", "b");
        connection.rollback();
        batch("INSERT INTO t VALUES (?, ?)", "3", "c", "4", "d");
        connection.commit();

        assertThat(texts()).containsExactly("c", "d");
    }

    @Test
    void batchesInOneOpenCopyReportTheirOwnRejects() throws SQLException {
        connection.setAutoCommit(false);
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t (n) VALUES (?)")) {
            for (String value : List.of("1", "2", "3")) {
                insert.setString(1, value);
                insert.addBatch();
            }
            assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
            for (String value : List.of("x", "4")) {
                insert.setString(1, value);
                insert.addBatch();
            }
            assertThatThrownBy(insert::executeBatch)
                    .isInstanceOfSatisfying(
                            BatchUpdateException.class,
                            e -> assertThat(e.getUpdateCounts()).containsExactly(-3, 1));
        }
        assertThatThrownBy(() -> batch("INSERT INTO t VALUES (?, ?)", "5", "a", null, "b"))
                .hasMessageContaining("2501");
        connection.commit();

        assertThat(db.column("SELECT n FROM t ORDER BY n")).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void faultsStrikeACopy() throws SQLException {
        try (VerticaStandIn standIn = VerticaStandIn.start()) {
            standIn.onNext(1, "^COPY", new Fault.Fail(Severity.ERROR, "53000", 5065))
                    .onNext(1, "^COPY", new Fault.DropAfter());
            Connection original = connection;
            connection = DriverManager.getConnection(standIn.jdbcUrl(db.schema()));
            try {
                assertFails("53000", 5065, () -> copy("COPY t FROM STDIN", "1|a\n"));
                assertFails("08S01", 100024, () -> copy("COPY t FROM STDIN", "2|b\n"));
            } finally {
                connection = original;
            }
        }
        assertThat(texts()).containsExactly("b");
    }

    @Test
    void onlyAPlainInsertBecomesACopy() throws SQLException {
        try (VerticaStandIn standIn = VerticaStandIn.start()) {
            connection.close();
            connection = DriverManager.getConnection(standIn.jdbcUrl(db.schema()));
            batch("INSERT INTO t VALUES (?, UPPER(?))", "1", "a", "2", "b");
            assertThat(standIn.statements()).noneMatch(sql -> sql.startsWith("COPY"));
            batch("INSERT INTO t VALUES (?, ?)", "3", "c", "4", "d");
            assertThat(standIn.statements()).anyMatch(sql -> sql.contains("NATIVE VARCHAR"));
            connection.close();
        }
        assertThat(texts()).containsExactly("A", "B", "c", "d");
    }
}
