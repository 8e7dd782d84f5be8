package io.github.camelvertica.benchmarks;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Endpoint;
import org.postgresql.PGConnection;

/** Loads a CSV file into a PostgreSQL table. */
final class CsvLoadRaces {
    private static final int ROWS = 200_000;
    private static final int BATCH = 20_000;

    private final Track track;

    CsvLoadRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        for (String name : track.wants("CSV into a table").stream().toList()) {
            Path file = write(ROWS);
            try {
                race(name, file).run();
            } finally {
                Files.delete(file);
            }
        }
    }

    /** A temporary file, which the caller deletes. */
    static Path write(int rows) throws IOException {

        Path file = Files.createTempFile("sales", ".csv");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("id,code,quantity,price,sold\n");
            for (long id = 0; id < rows; id++) {
                out.write(Sales.of(id).values().stream().map(String::valueOf).collect(joining(",", "", "\n")));
            }
        }
        return file;
    }

    private Race race(String name, Path file) throws Exception {
        // The server converts the cells, which is faster for camel-sql than converting them in the route.
        track.pool("untyped", "&reWriteBatchedInserts=true&stringtype=unspecified", true);
        track.db.execute(
                "CREATE TABLE csv_sales (id BIGINT, code VARCHAR(20), quantity INT, price NUMERIC(9,2), sold DATE)");
        Endpoint ours =
                track.route(from -> from.to("vertica-load:csv_sales?dataSource=#ours&strategy=append&inputFormat=csv"));
        Endpoint peer = track.route(from -> from.to(
                "sql:INSERT INTO csv_sales VALUES (#, #, #, #, #)?dataSource=#untyped&batch=true&parametersCount=5"));
        return new Race(name)
                .add("vertica-load", ROWS, 0, () -> track.send(ours, List.of(file.toFile())))
                .add("Jackson CSV and camel-sql, rewritten", ROWS, 0, () -> inBatches(file, peer))
                .add("raw COPY of the file", ROWS, ROWS, () -> copy(file))
                .around(
                        () -> track.db.execute("TRUNCATE csv_sales", "CHECKPOINT"),
                        () -> Sales.check(track, "csv_sales", ROWS, name));
    }

    private long inBatches(Path file, Endpoint route) throws IOException {
        try (MappingIterator<List<String>> rows = new CsvMapper()
                .readerForListOf(String.class)
                .with(CsvParser.Feature.WRAP_AS_ARRAY)
                .with(CsvSchema.emptySchema().withSkipFirstDataRow(true))
                .readValues(file.toFile())) {
            while (rows.hasNext()) {
                List<List<String>> batch = new ArrayList<>(BATCH);
                while (batch.size() < BATCH && rows.hasNext()) {
                    batch.add(rows.next());
                }
                track.send(route, List.of(batch));
            }
        }
        return 0;
    }

    private long copy(Path file) throws SQLException, IOException {
        try (Connection connection = track.peers.getConnection();
                InputStream csv = Files.newInputStream(file)) {
            return connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY csv_sales FROM STDIN (FORMAT csv, HEADER)", csv);
        }
    }
}
