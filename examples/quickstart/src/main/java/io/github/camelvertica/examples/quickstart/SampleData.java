package io.github.camelvertica.examples.quickstart;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Made-up customers and orders, the same on every run. */
final class SampleData {
    static final int ORDERS = 100_000;

    private static final int CUSTOMERS = 20_000;
    private static final int ORDERS_PER_BAD_ONE = 10_000;
    private static final List<String> CITIES = List.of("Oslo", "Lima", "Kraków", "Accra", "東京");
    private static final List<String> BAD_ORDERS = List.of(
            "{\"orderId\": %d, \"customerId\": -1, \"day\": \"2024-03-04\", \"amount\": 5}",
            "{\"orderId\": %d, \"customerId\": \"unknown\", \"day\": \"2024-03-04\", \"amount\": 5}",
            "{\"orderId\": %d, \"day\": \"2024-03-04\", \"amount\": 5}",
            "{\"orderId\": %d, \"customerId\": 1, \"day\": \"03/04/2024\", \"amount\": 5}",
            "{\"orderId\": %d, \"customerId\": ");

    private SampleData() {}

    static List<Map<String, Object>> customers() {
        return IntStream.range(0, CUSTOMERS)
                .mapToObj(id -> Map.<String, Object>of(
                        "id", id, "name", "Customer " + id, "city", CITIES.get(id % CITIES.size())))
                .toList();
    }

    static void writeOrders(Path file) throws IOException {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        for (int id = 0; id < ORDERS; id++) {
            lines.add(
                    id % ORDERS_PER_BAD_ONE == 0
                            ? String.format(
                                    Locale.ROOT, BAD_ORDERS.get(id / ORDERS_PER_BAD_ONE % BAD_ORDERS.size()), id)
                            : "{\"orderId\": " + id + ", \"customerId\": " + random.nextInt(CUSTOMERS) + ", \"day\": \""
                                    + LocalDate.ofYearDay(2024, 1 + random.nextInt(366)) + "\", \"amount\": "
                                    + BigDecimal.valueOf(random.nextInt(100_000), 2) + "}");
        }
        Files.createDirectories(file.getParent());
        Files.write(file, lines);
    }
}
