package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;

/** CSV as people and programs save it. No database differs in this. */
@OnDatabase(Engine.POSTGRESQL)
class CsvInputTest extends LoadingContract {
    private static final String LOAD = "vertica-load:t?strategy=append&inputFormat=csv";
    private static final String CLEAN = "id,name\n1,Åse 東京\n2,\"a,;|\t\"\"b\"\"\n\"\n3,\n4,\"\"\n";
    private static final List<Object> NAMES = Arrays.asList("Åse 東京", "a,;|\t\"b\"\n", null, "");

    @TempDir
    Path folder;

    @BeforeEach
    void table() throws SQLException {
        db.execute("CREATE TABLE t (id INT, name TEXT)");
    }

    private List<Object> names() throws SQLException {
        return db.column("SELECT name FROM t ORDER BY id");
    }

    private static String separatedBy(String separator) {
        return CLEAN.replaceAll("(?m)^(id|\\d),", "$1" + separator);
    }

    static Stream<Object> savedForms() {
        return Stream.of(
                CLEAN,
                CLEAN.strip(),
                separatedBy(";"),
                separatedBy("\t"),
                separatedBy("|"),
                separatedBy(" , "),
                "sep=;\r\n" + separatedBy(";"),
                "\ufeff" + CLEAN.replace("id,name", "\"ID\",Name"),
                "\n,\n" + CLEAN.replace("\n3", "\n\n , \n3") + ",\n",
                CLEAN.replaceAll("\n(?!\")", "\r\n"),
                CLEAN.replaceAll("\n(?!\")", "\r"),
                CLEAN.replaceAll("\n(?!\")", ",\n"),
                ("\ufeff" + CLEAN).getBytes(UTF_8),
                ("\ufeff" + separatedBy("\t")).getBytes(UTF_16LE),
                new ByteArrayInputStream(CLEAN.getBytes(UTF_8)),
                new StringReader(CLEAN));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("savedForms")
    void everySavedFormGivesTheCleanResult(Object body) throws SQLException {
        assertJson(request(LOAD, body), "{loaded: 4, rejected: 0}");

        assertThat(names()).isEqualTo(NAMES);
    }

    static Stream<Arguments> unreadable() {
        return Stream.of(
                Arguments.of("Secret report\n\nid,name\n1,a\n", "Line 1 of the CSV does not seem to be its header"),
                Arguments.of("Secret report\nMarch\nid;name\n1;a\n", "line 3 has a separator"),
                Arguments.of("Secret report,,\nid,name,city\n1,a,b\n", "column 2 has values and no name"),
                Arguments.of("id,name;city\n1,secret\n", "',' and ';'"),
                Arguments.of("id,name,id\n1,secret,2\n", "cell 3 repeats"),
                Arguments.of("id,name\n1,a\n2,\"secret\n3,c\n", "never closed in the row on line 3"),
                Arguments.of("id,name\n1,\"the \"secret\" one\"\n", "text after a closing quote in the row on line 2"),
                Arguments.of("id,name\n1,secreté\n".getBytes(ISO_8859_1), "not UTF-8"),
                Arguments.of("id,name\n1,secret\n".getBytes(UTF_16LE), "not UTF-8"),
                Arguments.of("id" + ",".repeat(20_000), "more than 16384 cells"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unreadable")
    void textThatCannotBeReadSaysWhyAndMakesNoTable(Object body, String reason) {
        assertThat(failure("vertica-load:fresh?strategy=append&inputFormat=csv&rejectUri=direct:dead", body))
                .isInstanceOf(DocumentException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("ecret");

        assertThat(dead).isEmpty();
        assertThat(failure("vertica-select:fresh", null)).hasMessageContaining("does not exist");
    }

    @Test
    void aBadRowNamesItsLineAndCanBeSentAgain() throws SQLException {
        String csv = "id;name\n1;\"two\nlines\"\n\n2;Union County; Troy\nx;Cy\nid;name\n4\n5;Di\n";
        assertThat(failure(LOAD, csv)).isInstanceOf(BatchException.class).hasMessageContainingAll("3 cells", "line 5");

        assertJson(request(LOAD + "&rejectUri=direct:dead", new StringReader(csv)), "{loaded: 2, rejected: 4}");

        assertThat(dead)
                .extracting(reject -> caught(reject).getReason().replaceFirst(".* on line ", ""))
                .containsExactly("5.", "6.", "7.", "8.");
        assertJson(bodies(dead).get(1), "{id: 'x', name: 'Cy'}");
        request(LOAD, ((String) bodies(dead).get(0)).replace("; ", ", "));
        assertThat(names()).containsExactly("two\nlines", "Union County, Troy", "Di");
    }

    @Test
    void theSeparatorCanBeGiven() throws SQLException {
        request(LOAD + "&csvSeparator=~", separatedBy("~"));
        assertThat(names()).isEqualTo(NAMES);
        request("vertica-load:notes?strategy=append&inputFormat=csv&csvSeparator=tab", "note\na,b;c\n");
        assertJson(rowsOf("notes"), "[{note: 'a,b;c'}]");

        assertThat(failure(LOAD + "&csvSeparator=;", CLEAN)).hasMessageContaining("has another");
        assertThat(startFailure(LOAD + "&csvSeparator=ab")).hasMessageContaining("one character");
        assertThat(startFailure("vertica-select:t?csvSeparator=;")).hasMessageContaining("needs inputFormat=csv");
    }

    @Test
    void everyEndpointReadsIt() throws SQLException {
        request("sql-execute:add?inputFormat=csv&sql=INSERT INTO t VALUES ($id, $name)", CLEAN);

        assertThat(names()).isEqualTo(NAMES);
        assertJson(
                request("vertica-lookup:t?inputFormat=csv&keys=id&outputValue=name", "ID\n4\n1\n"), "['', 'Åse 東京']");
        assertJson(
                request("vertica-select:t?inputFormat=csv&where=id = $n", List.of("n\n3", "n\n4")),
                "[{n: '3', id: 3, name: null}, {n: '4', id: 4, name: ''}]");
        assertJson(request(LOAD, "id,name\n"), "{loaded: 0, rejected: 0}");
        assertJson(request(LOAD, " \n"), "{loaded: 0, rejected: 0}");
    }

    @Test
    void aFileIsReadInTheCharsetThatItsEndpointNames() throws Exception {
        Files.write(folder.resolve("t.csv"), "id,name\n1,Åse\n".getBytes(ISO_8859_1));
        routes(route -> route.from("direct:load").to(LOAD));

        bodyOf(template.send(
                "direct:load", consumer.receive("file:" + folder + "?charset=ISO-8859-1&initialDelay=0&noop=true")));

        assertThat(names()).containsExactly("Åse");
    }

    @Test
    void whatTheDatabaseExportsIsLoadedUnchanged() throws Exception {
        db.execute("""
            CREATE TABLE source (j JSONB, a TEXT[], i INTERVAL, d DATE, ts TIMESTAMPTZ, n NUMERIC, f FLOAT8, b BOOLEAN, s TEXT);
            CREATE TABLE twin (LIKE source);
            INSERT INTO source VALUES
              ('"first"', '{"a b",NULL,"NULL","\\\\\\""}', '-1 mon 30 days 01:30:00.5', 'infinity', '0044-03-15 12:00+00 BC', 'NaN', '-Infinity', true, ''),
              ('1.10', '{{1},{2}}', '720:00:00', '0044-03-15 BC', '2024-03-10 02:30+05:30', 1e-30, 1e-300, false, ' "a" ')""");
        StringWriter csv = new StringWriter();
        try (Connection connection = db.connect()) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY source TO STDOUT (FORMAT csv, HEADER)", csv);
        }

        request("vertica-load:twin?strategy=append&inputFormat=csv", csv.toString());

        assertThat(db.column("SELECT twin::text FROM twin")).isEqualTo(db.column("SELECT source::text FROM source"));
    }
}
