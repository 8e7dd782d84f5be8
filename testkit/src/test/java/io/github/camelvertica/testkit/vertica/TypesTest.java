package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypesTest extends StandInTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SMALLINT               | 9223372036854775807                  | Integer                | 9223372036854775807
            REAL                   | 0.1234567890123                      | Float                  | 0.1234567890123
            NUMERIC(40,2)          | -12345678901234567890123.5           | Numeric                | -12345678901234567890123.50
            NUMERIC                | 1.5                                  | Numeric                | 1.500000000000000
            CHAR(4)                | é                                    | Char                   | `é  `
            VARCHAR                | `a `                                 | Varchar                | `a `
            LONG VARCHAR           | text                                 | Long Varchar           | text
            UUID                   | 123e4567-e89b-12d3-a456-426614174000 | Uuid                   | 123e4567-e89b-12d3-a456-426614174000
            DATE                   | 1969-12-31                           | Date                   | 1969-12-31
            TIME                   | 01:02:03                             | Time                   | 01:02:03.000
            TIMESTAMP              | 2024-03-10 02:30:00.123456           | Timestamp              | 2024-03-10 02:30:00.123456
            INTERVAL               | -1 02:03:04.5                        | Interval Day to Second | -1 02:03:04.500000
            INTERVAL YEAR TO MONTH | 1-2                                  | Interval Year to Month | 1-02
            """)
    void aValueSurvivesAColumnAndACast(String type, String text, String typeName, String expected) throws SQLException {
        run("CREATE TABLE t (v " + type + ")", "INSERT INTO t VALUES ('" + text + "')");

        for (String transfer : List.of("true", "false")) {
            for (String value : List.of("v", "CAST('" + text + "' AS " + type + ")", "v::VARCHAR(60)::" + type)) {
                try (Connection reader = DriverManager.getConnection(db.jdbcUrl() + "&BinaryTransfer=" + transfer);
                        Statement statement = reader.createStatement()) {
                    ResultSet results =
                            statement.executeQuery("SELECT " + value + " AS v FROM t WHERE v = '" + text + "'");
                    assertThat(results.getMetaData().getColumnTypeName(1)).isEqualTo(typeName);
                    assertThat(strings(results, "v"))
                            .as("%s, binary %s", value, transfer)
                            .containsExactly(expected);
                }
            }
        }
    }

    @Test
    void zonedValuesAreStoredWithTheirMeaning() throws SQLException {
        run(
                "CREATE TABLE t (a TIMESTAMP WITH TIME ZONE, b TIMETZ)",
                "INSERT INTO t VALUES ('2024-01-01 00:00:00.5+02', '12:00:00+02')");

        assertThat(((Timestamp) db.value("SELECT a FROM t")).toInstant())
                .isEqualTo(Instant.parse("2023-12-31T22:00:00.5Z"));
        // The driver drops the offset of a TIMETZ, in either transfer format.
        assertThat(db.value("SELECT b FROM t")).hasToString("12:00:00.000");
        assertThat(db.value("SELECT b::VARCHAR FROM t")).isEqualTo("12:00:00+02");
    }

    @Test
    void everyByteSurvivesBindsAndBatches() throws SQLException {
        byte[] bytes = new byte[256];
        IntStream.range(0, 256).forEach(i -> bytes[i] = (byte) i);
        run("CREATE TABLE t (a VARBINARY(256), b LONG VARBINARY, c BINARY(3))");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
            insert.setBytes(1, bytes);
            insert.setBytes(2, bytes);
            insert.setBytes(3, new byte[] {92});
            insert.executeUpdate();
            insert.addBatch();
            insert.addBatch();
            insert.executeBatch();
        }

        assertThat(db.rows("SELECT * FROM t WHERE c = HEX_TO_BINARY('0x5c0000') AND c = X'5c0000'"))
                .hasSize(3)
                .allSatisfy(row -> assertThat(row).containsExactly(bytes, bytes, new byte[] {92, 0, 0}));
        try (PreparedStatement select = connection.prepareStatement("SELECT * FROM t")) {
            ResultSetMetaData columns = select.getMetaData();
            assertThat(List.of(columns.getColumnType(1), columns.getColumnType(2), columns.getColumnType(3)))
                    .containsExactly(Types.VARBINARY, Types.LONGVARBINARY, Types.BINARY);
        }
    }

    @Test
    void arraysWorkInColumnsAndCasts() throws SQLException {
        run(
                "CREATE TABLE t (n ARRAY[INT], s ARRAY[VARCHAR(9)])",
                "INSERT INTO t VALUES (ARRAY[1, NULL], ARRAY['a,\"b', 'NULL'])");

        assertThat(elements("SELECT n FROM t")).containsExactly(1L, null);
        assertThat(elements("SELECT s FROM t")).containsExactly("a,\"b", "NULL");
        assertThat(elements("SELECT '[3,4]'::VARCHAR(9)::ARRAY[INT]")).containsExactly(3L, 4L);
        assertThat(elements("SELECT CAST(ARRAY[] AS ARRAY[INT])")).isEmpty();
    }

    private Object[] elements(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(sql)) {
            results.next();
            return (Object[]) results.getArray(1).getArray();
        }
    }

    @Test
    void lengthsAreBytes() throws SQLException {
        run("CREATE TABLE t (s VARCHAR(4), bare VARCHAR)", "INSERT INTO t VALUES ('éé', REPEAT('x', 80))");

        assertFails("22001", 4800, () -> run("INSERT INTO t (s) VALUES ('ééa')"));
        assertFails("22001", 4800, () -> run("UPDATE t SET bare = bare || 'x'"));
        assertThat(db.value("SELECT s::VARCHAR(3) FROM t")).isEqualTo("é");
    }

    @Test
    void longTextSurvivesAComparison() throws SQLException {
        String text = "é".repeat(100_000);
        run("CREATE TABLE t (n INT, s LONG VARCHAR)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (1, ?)");
                PreparedStatement select = connection.prepareStatement("SELECT s || '' AS s FROM t WHERE s = ?")) {
            insert.setString(1, text);
            insert.executeUpdate();
            select.setString(1, text);

            assertThat(strings(select.executeQuery(), "s")).containsExactly(text);
        }
    }

    @Test
    void theLowestIntegerAndTheZeroUuidAreStoredAsNull() throws SQLException {
        run(
                "CREATE TABLE t (n INT, u UUID, \"new\" VARCHAR)",
                "INSERT INTO t VALUES (-9223372036854775808, '00000000-0000-0000-0000-000000000000', '-9223372036854775808')");

        assertThat(db.rows("SELECT n IS NULL, u IS NULL, \"new\" FROM t"))
                .containsExactly(List.of(true, true, "-9223372036854775808"));
    }

    @Test
    void literalsAndSumsHaveVerticasTypes() throws SQLException {
        assertThat(db.rows("SELECT -1.50, 1e2, SUM(2::INT)"))
                .containsExactly(List.of(new BigDecimal("-1.50"), 100.0, 2L));
    }
}
