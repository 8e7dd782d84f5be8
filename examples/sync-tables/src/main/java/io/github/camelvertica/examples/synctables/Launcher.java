package io.github.camelvertica.examples.synctables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.Objects;
import org.apache.camel.main.Main;

/** Runs Camel Main, and supplies embedded databases where none are named. The sync itself is all in YAML. */
public final class Launcher {
    private Launcher() {}

    /** Takes the URLs from {@code SOURCE_URL} and {@code WAREHOUSE_URL}. */
    public static void main(String[] args) throws Exception {
        String source = System.getenv("SOURCE_URL");
        String warehouse = Objects.requireNonNullElse(System.getenv("WAREHOUSE_URL"), "duckdb:///:memory:");
        Main main = source == null
                ? camel(shop(Engine.POSTGRESQL.create()), warehouse, true)
                : camel(source, warehouse, false);
        System.exit(main.run(args));
    }

    /** Fills an empty database, and gives its URL. */
    static String shop(TestDatabase empty) throws IOException, SQLException {
        try (InputStream tables = requireNonNull(Launcher.class.getResourceAsStream("/demo/tables.sql"))) {
            empty.execute(new String(tables.readAllBytes(), UTF_8));
        }
        return empty.accountUrl();
    }

    /** @param takesOrders whether a further route keeps writing to the source */
    static Main camel(String source, String warehouse, boolean takesOrders) {
        Main main = new Main();
        main.addOverrideProperty("source.url", source);
        main.addOverrideProperty("warehouse.url", warehouse);
        main.configure()
                .withRoutesIncludePattern(
                        "classpath:camel/sync.yaml" + (takesOrders ? ",classpath:demo/shop.yaml" : ""));
        return main;
    }
}
