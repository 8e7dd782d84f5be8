package io.github.camelvertica.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.component.jackson.JacksonDataFormat;
import org.jspecify.annotations.Nullable;

/** A million rows into a file, as CSV and as JSON Lines. */
final class ExportRaces {
    private static final List<String> COLUMNS =
            List.of("id", "shelf", "aisle", "code", "quantity", "price", "added", "active");
    private static final Pattern QUANTITY = Pattern.compile("item-\\d+\"?,(?:\"quantity\":)?(\\d+)");

    /** A route that makes an exchange of each row is too slow for the whole table. */
    private static final int FEW = 10_000;

    private final Track track;
    private long due;

    ExportRaces(Track track) {
        this.track = track;
    }

    void run() throws Exception {
        SimpleModule dates = new SimpleModule()
                .addSerializer(java.sql.Date.class, ToStringSerializer.instance)
                .addSerializer(java.time.LocalDate.class, ToStringSerializer.instance);
        for (String name : track.wants("export as CSV").stream().toList()) {
            CsvSchema schema = CsvSchema.builder()
                    .addColumns(COLUMNS, CsvSchema.ColumnType.STRING)
                    .build()
                    .withHeader();
            race(name, "csv", new CsvMapper().registerModule(dates).writer(schema), null);
        }
        for (String name : track.wants("export as JSON Lines").stream().toList()) {
            ObjectMapper mapper = new ObjectMapper().registerModule(dates);
            race(
                    name,
                    "jsonl",
                    mapper.writer().withRootValueSeparator("\n"),
                    new JacksonDataFormat(mapper, Object.class));
        }
    }

    private void race(String name, String format, ObjectWriter jackson, @Nullable JacksonDataFormat marshal)
            throws Exception {
        Path folder = Files.createTempDirectory("export");
        Path file = folder.resolve("items");
        String toFile = "file:" + folder + "?fileName=items";
        // Stock Camel streams from PostgreSQL only on a pool without auto-commit.
        track.pool(format, "", false);
        String stream = "?dataSource=#" + format + "&outputType=StreamList&fetchSize=2000";

        Race race = new Race(name).around(() -> Files.deleteIfExists(file), () -> check(file));
        add(
                race,
                "vertica-select",
                Track.ROWS,
                track.route(from -> from.to("vertica-select:items?dataSource=#ours&outputFormat=" + format)
                        .to(toFile)));
        add(
                race,
                "camel-sql, Jackson in a processor",
                Track.ROWS,
                track.route(from -> from.to("sql:SELECT * FROM items" + stream).process(exchange -> {
                    try (SequenceWriter rows = jackson.without(
                                    com.fasterxml.jackson.databind.SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                            .writeValues(file.toFile())) {
                        for (Iterator<?> each =
                                        (Iterator<?>) exchange.getMessage().getBody();
                                each.hasNext(); ) {
                            rows.write(each.next());
                        }
                    }
                })));
        if (marshal != null) {
            add(
                    race,
                    "camel-sql, split, marshal, append",
                    FEW,
                    track.route(from -> from.to("sql:SELECT * FROM items WHERE id < " + FEW + stream)
                            .split()
                            .body()
                            .streaming()
                            .marshal(marshal)
                            .to(toFile + "&fileExist=Append&appendChars=\\n")));
        }
        try {
            race.run();
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }

    /** The file is checked after the clock has stopped. */
    private void add(Race race, String name, int rows, Endpoint route) {
        long checksum = Track.checksumOf(rows);
        race.add(name, rows, 0, () -> {
            due = checksum;
            return track.send(route, List.of(""));
        });
    }

    private void check(Path file) throws IOException {
        long sum = quantitiesIn(file);
        if (sum != due) {
            throw new IllegalStateException("The file adds up to " + sum + ", not " + due);
        }
    }

    static long quantitiesIn(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.map(QUANTITY::matcher)
                    .filter(Matcher::find)
                    .mapToLong(found -> Long.parseLong(found.group(1)))
                    .sum();
        }
    }
}
