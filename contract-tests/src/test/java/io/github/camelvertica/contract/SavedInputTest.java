package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.GenericFile;
import org.apache.camel.converter.stream.InputStreamCache;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JSON, CSV rows and SQL as editors, spreadsheets and file transfers leave them. No database differs in this. */
@OnDatabase(Engine.POSTGRESQL)
class SavedInputTest extends Contract {
    private static final String SELECT = "vertica-select:people?where=id=$id&outputFields=city&mergeMode=none";
    private static final String LOOKUP = "vertica-lookup:people?keys=id&outputValue=city";
    private static final String EXECUTE = "sql-execute:add?sql=INSERT INTO orders VALUES ($id, $name, $price, $due)";
    private static final String LOAD = "vertica-load:orders?strategy=append";
    private static final String LINES = """

            {
              "id": "1", "name": "Åse 東京😀",
              "price": " 1.50 ", "due": "2024-03-04"
            }
            \s
            {"id": 3.0, "name": "", "price": "", "due": null}

            """.replace("\n", "\r\n");

    @TempDir
    Path folder;

    @BeforeEach
    void tables() throws SQLException {
        createPeople();
        db.execute("CREATE TABLE orders (id INT, name VARCHAR(20), price NUMERIC(6,2), due DATE)");
    }

    private void assertClean(Supplier<Object> body) throws SQLException {
        assertJson(request(SELECT, body.get()), "[{city: 'Oslo'}, {city: 'Rome'}]");
        assertJson(request(LOOKUP, body.get()), "['Oslo', 'Rome']");
        for (String writer : List.of(EXECUTE, LOAD)) {
            request(writer, body.get());
            assertJson(
                    request("vertica-select:orders?orderBy=id", null),
                    "[{id: 1, name: 'Åse 東京😀', price: 1.5, due: '2024-03-04'}, {id: 3, name: '', price: null, due: null}]");
            db.execute("DELETE FROM orders");
        }
    }

    /** As the FTP components give a file. */
    private static GenericFile<String> remote(Object content) {
        GenericFile<String> file = new GenericFile<>();
        file.setFile("orders.json");
        file.setBody(content);
        return file;
    }

    @Test
    void jsonInEveryEncodingAndEveryKindOfBody() throws IOException, SQLException {
        assertClean(() -> "\ufeff" + LINES);
        for (Charset charset : List.of(UTF_8, UTF_16LE)) {
            byte[] bytes = ("\ufeff" + LINES).getBytes(charset);
            Path file = Files.write(folder.resolve("orders.json"), bytes);
            for (Supplier<Object> body : List.<Supplier<Object>>of(
                    () -> bytes,
                    () -> new ByteArrayInputStream(bytes),
                    file::toFile,
                    () -> remote(bytes),
                    () -> remote(new ByteArrayInputStream(bytes)))) {
                assertClean(body);
            }
        }
    }

    @Test
    void anotherEncodingIsRefusedUnlessTheRouteNamesIt() throws Exception {
        byte[] latin = "{\"name\": \"Åse\"}".getBytes(ISO_8859_1);
        for (Object body : List.of(latin, remote(latin))) {
            assertThat(failure(LOAD, body)).hasMessageContainingAll("is not UTF-8", "line 1");
        }
        Files.write(folder.resolve("orders.json"), latin);
        routes(route -> route.from("direct:load").to(LOAD));
        Exchange polled = consumer.receive("file:" + folder + "?charset=ISO-8859-1&initialDelay=0&noop=true");

        bodyOf(template.send("direct:load", polled));

        assertThat(db.column("SELECT name FROM orders")).containsExactly("Åse");
    }

    @Test
    void filesAndStreamsSurviveBeingMeasuredForANewTable() throws SQLException {
        byte[] bytes = "{\"id\": 7}".getBytes(UTF_8);
        String create = "vertica-load:fresh?strategy=append&onNewField=add";

        request(create, remote(new ByteArrayInputStream(bytes)));
        request(create, List.of(remote(bytes), new InputStreamCache(bytes)));

        assertThat(failure(create, List.of(new ByteArrayInputStream(bytes)))).hasMessageContaining("has read from");
        assertThat(db.rows("SELECT * FROM fresh")).containsExactly(List.of(7L), List.of(7L), List.of(7L));
    }

    /** Rows as camel-csv gives them with {@code useMaps}: all text, under the header's cells as they stand. */
    private static List<Map<String, String>> csv(String header, String... lines) {
        String[] names = header.split(",", -1);
        return Stream.of(lines)
                .<Map<String, String>>map(line -> {
                    String[] cells = line.split(",", -1);
                    Map<String, String> row = new LinkedHashMap<>();
                    for (int i = 0; i < cells.length; i++) {
                        row.put(names[i], cells[i]);
                    }
                    return row;
                })
                .toList();
    }

    private static List<Map<String, String>> orders(String header) {
        return csv(header, "1,Åse 東京😀,\u00a01.50\u202f,2024-03-04", " 3,, ,");
    }

    @Test
    void csvHeadersInAnotherCaseOrPaddedOrBehindAMark() throws SQLException {
        assertClean(() -> orders("ID,Name,PRICE,due").iterator());
        for (String header :
                List.of("\ufeffid,name,price,due", "\ufeff\"Id\",name,price,due", "id , Name,\tprice,due\u00a0")) {
            assertClean(() -> orders(header));
            request("vertica-load:fresh?strategy=append&onNewField=add", orders(header));
        }
        assertThat(new Catalog(account).columns("fresh"))
                .extracting(Catalog.Column::name)
                .containsExactly("id", "name", "price", "due");
    }

    @Test
    void csvThatIsAmbiguousSaysWhy() {
        assertThat(failure(LOOKUP, csv("ID,id ", "1,2")))
                .hasMessageContaining("differ from it only in case or padding");
        for (String uri : List.of(LOOKUP, "vertica-load:fresh?strategy=append")) {
            assertThat(failure(uri, csv("id;name", "1;Ann"))).hasMessageContaining("another delimiter");
        }
        assertThat(failure(LOAD, csv("id,name", "1,Ann", " ", ","))).hasMessageContainingAll("2 of the", "empty line");
        for (Object row : List.of(List.of("1", "Ann"), new String[] {"1", "Ann"})) {
            assertThat(failure(LOAD, List.of(row))).hasMessageContaining("A list is not a document");
        }
    }

    @Test
    void sqlWithAMarkAndWindowsLineEnds() throws IOException {
        String script = """
                \ufeff-- Åse's row
                INSERT INTO orders (id, name)
                VALUES ($id, 'Åse; Öst');

                SELECT name -- of $id
                FROM orders
                WHERE id = $id
                ;
                """.replace("\n", "\r\n");
        Path file = Files.writeString(folder.resolve("add.sql"), script);
        context.getRegistry().bind("script", script);

        assertJson(request("sql-execute:file?sql=file:" + file, Map.of("id", 1)), "[{id: 1, name: 'Åse; Öst'}]");
        assertJson(request("sql-execute:bean?sql=#script", Map.of("id", 2)), "[{id: 2, name: 'Åse; Öst'}]");

        Path wide = Files.writeString(folder.resolve("wide.sql"), "SELECT 1", UTF_16LE);
        assertThat(startFailure("sql-execute:wide?sql=file:" + wide)).hasMessageContaining("Save it as UTF-8");
    }
}
