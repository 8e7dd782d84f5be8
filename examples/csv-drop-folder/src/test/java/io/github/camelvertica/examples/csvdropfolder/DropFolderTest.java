package io.github.camelvertica.examples.csvdropfolder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnDatabase(Engine.DUCKDB)
class DropFolderTest {
    private static final String HEADER = "id,customer,ordered_on,amount\n";
    private static final String GOOD_ROW = "1,Café,2024-03-04,12.50\n";

    private TestDatabase db;

    @TempDir
    private Path folder;

    @Test
    void everyRowOfTheSampleIsLoadedOrRejectedWithItsReason() throws Exception {
        byte[] sample = Files.readAllBytes(Path.of("src/main/resources/orders.csv"));

        drop(sample);

        assertThat(orders())
                .containsExactly(
                        "1|Café Nord|2024-03-04|12.50", "2|Nuts, Bolts & Co|2024-03-05|1200.00", "3|東京商店|2024-03-06");
        List<JsonNode> rejects = rejects();
        assertThat(rejects).extracting(DropFolderTest::lineOf).containsExactly(5, 6, 7, 8);
        assertThat(rejects)
                .zipSatisfy(
                        List.of("ordered_on", "amount", "5 cells", "customer"),
                        (reject, cause) ->
                                assertThat(reject.get("reason").asText()).contains(cause));
        assertThat(rejects.get(0).at("/original/ordered_on").asText()).isEqualTo("03/07/2024");
        assertThat(rejects.get(2).get("original").asText()).isEqualTo(HEADER + "6,Nuts, Bolts & Co,2024-03-09,40\n");
        assertThat(filesIn("done"))
                .singleElement()
                .satisfies(file -> assertThat(file).hasBinaryContent(sample));
    }

    @Test
    void aSpreadsheetsExportIsReadAsItWasMeant() throws Exception {
        drop("\uFEFFAmount;ID;Customer;Ordered_On\r\n;;;\r\n\r\n 12.50 ; 1;Café;2024-03-04\r\n5;2\r\n".getBytes(UTF_8));
        drop("id\tcustomer\tordered_on\tamount\n3\t\"Two\nlines\"\t2024-03-05\t".getBytes(UTF_16));

        assertThat(orders()).containsExactly("1|Café|2024-03-04|12.50", "3|Two\nlines|2024-03-05");
        assertThat(rejects()).extracting(DropFolderTest::lineOf).containsExactly(5);
    }

    @Test
    void aColumnWithNoNameIsIgnoredOnlyWhereItIsEmpty() throws Exception {
        drop(((HEADER + GOOD_ROW).replace("\n", ",\n") + "2,Bo,2024-03-04,1,200\n").getBytes(UTF_8));

        assertThat(orders()).containsExactly("1|Café|2024-03-04|12.50");
        assertThat(rejects()).singleElement().asString().contains("Cell 5 has a value");
    }

    @Test
    void aSecondFileOfOneNameReplacesNothingAndRepeatsNoOrder() throws Exception {
        byte[] file = (HEADER + GOOD_ROW + "x,Bo,2024-03-04,1\n").getBytes(UTF_8);

        drop(file);
        drop(file);

        assertThat(orders()).hasSize(1);
        assertThat(filesIn("done")).hasSize(2);
        assertThat(rejects()).hasSize(2);
    }

    @Test
    void aFileThatCannotBeReadLoadsNothingAndIsKeptWithItsReason() throws Exception {
        drop(("Orders of March\n" + HEADER + GOOD_ROW).getBytes(UTF_8));
        drop((HEADER + GOOD_ROW).getBytes(ISO_8859_1));
        drop((HEADER + GOOD_ROW + "2,\"Bo,2024-03-04,1\n" + GOOD_ROW).getBytes(UTF_8));

        assertThat(orders()).isEmpty();
        assertThat(filesIn("failed")).hasSize(3);
        assertThat(rejects())
                .zipSatisfy(
                        List.of("does not seem to be its header", "UTF-8", "never closed in the row on line 3"),
                        (reject, cause) -> {
                            assertThat(reject.get("reason").asText()).contains(cause);
                            assertThat(folder.resolve(reject.get("original").asText()))
                                    .exists();
                        });
    }

    @Test
    void nothingIsLoadedIfARejectCannotBeWritten() throws Exception {
        Files.createFile(folder.resolve("rejects"));

        drop((HEADER + GOOD_ROW + "2,Bo\n").getBytes(UTF_8));
        drop((HEADER + GOOD_ROW + "x,Bo,2024-03-04,1\n").getBytes(UTF_8));

        assertThat(orders()).isEmpty();
        assertThat(filesIn("failed")).hasSize(2);
    }

    /** Runs the routes until they have taken the file from the inbox. */
    private void drop(byte[] content) throws Exception {
        Path file = Files.write(Files.createDirectories(folder.resolve("inbox")).resolve("Orders.CSV"), content);
        try (Account account = new Account(db.accountUrl());
                CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry().bind("warehouse", account);
            camel.addRoutes(new DropFolderRoutes(folder, Duration.ofMillis(10)));
            camel.start();
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> Files.notExists(file));
        }
    }

    private List<Object> orders() throws SQLException {
        return db.column("SELECT concat_ws('|', id, customer, ordered_on, amount) FROM csv_orders ORDER BY id");
    }

    /** 0 for the failure of a whole file. */
    private static int lineOf(JsonNode reject) {
        Matcher line = Pattern.compile("It is on line (\\d+)")
                .matcher(reject.get("reason").asText());
        return line.find() ? Integer.parseInt(line.group(1)) : 0;
    }

    /** By file, and then by line. */
    private List<JsonNode> rejects() throws IOException {
        List<JsonNode> rejects = new ArrayList<>();
        for (Path file : filesIn("rejects")) {
            List<JsonNode> lines = new ArrayList<>();
            for (String line : Files.readAllLines(file)) {
                lines.add(new ObjectMapper().readTree(line));
            }
            lines.sort(Comparator.comparing(DropFolderTest::lineOf));
            rejects.addAll(lines);
        }
        return rejects;
    }

    private List<Path> filesIn(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.sorted().toList();
        }
    }
}
