package io.github.camelvertica.examples.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnDatabase(Engine.POSTGRESQL)
class OrderSinkTest {
    private static final String GROUP = "order-sink";
    private static final int CHANGES = 6_000;

    private final List<Process> instances = new ArrayList<>();
    private TestDatabase db;
    private Broker broker;
    private Admin admin;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        try (InputStream schema = OrderSink.class.getResourceAsStream("/schema.sql")) {
            db.execute(new String(schema.readAllBytes(), UTF_8));
        }
        broker = new Broker(folder);
        admin = Admin.create(client());
        admin.createTopics(List.of(new NewTopic("orders", 4, (short) 1), new NewTopic("rejected-orders", 1, (short) 1)))
                .all()
                .get();
    }

    @AfterEach
    void stop() {
        instances.forEach(instance -> instance.destroyForcibly().onExit().join());
        admin.close();
        broker.close();
    }

    @Test
    void noChangeIsLostOrStoredTwiceWhenAnInstanceIsKilled() throws Exception {
        Process victim = launch("victim");
        launch("survivor");
        await("both instances have partitions", () -> membersWithPartitions() == 2);
        send(0, CHANGES / 2);
        await("the first half is committed", () -> committed() == CHANGES / 2);

        // The lock holds each instance in the middle of a batch: its history is stored, and Kafka does not know.
        try (Connection blocker = db.connect();
                Statement statement = blocker.createStatement()) {
            blocker.setAutoCommit(false);
            statement.execute("LOCK TABLE orders IN EXCLUSIVE MODE");
            send(CHANGES / 2, CHANGES);
            await(
                    "both instances are writing",
                    () -> db.value("SELECT count(*) FROM pg_locks WHERE relation = 'orders'::regclass AND NOT granted")
                            .equals(2L));
            victim.destroyForcibly().waitFor();
            assertThat(committed()).isEqualTo(CHANGES / 2);
        }
        await("everything is committed", () -> committed() == CHANGES);

        // Neither table has a key of its own, so a second copy would show.
        assertThat(db.column("SELECT lsn FROM order_changes ORDER BY lsn"))
                .isEqualTo(LongStream.range(0, CHANGES)
                        .filter(lsn -> !isBad(lsn))
                        .boxed()
                        .toList());
        assertThat(db.column("SELECT id FROM orders ORDER BY id"))
                .isEqualTo(LongStream.range(0, CHANGES)
                        .filter(id -> !isBad(id) && !isDelete(id) && !isDelete(id + 1))
                        .boxed()
                        .toList());
        List<Long> rejected = rejectedKeys();
        assertThat(rejected)
                .hasSameElementsAs(LongStream.range(0, CHANGES)
                        .filter(OrderSinkTest::isBad)
                        .boxed()
                        .collect(toSet()));
        // Only the batch that was cut short may repeat its rejects.
        assertThat(rejected).filteredOn(id -> id < CHANGES / 2).doesNotHaveDuplicates();
    }

    @Test
    void aBatchThatFailsIsTriedAgainAndNeverSkipped() throws Exception {
        db.execute("ALTER TABLE order_changes RENAME TO away");
        send(0, 1_000);
        launch("patient");
        await(
                "a batch has failed twice",
                () -> Files.readString(Path.of("target", "patient.log")).contains("delivery attempt: 1"));
        assertThat(committed()).isZero();

        db.execute("ALTER TABLE away RENAME TO order_changes");
        await("everything is committed", () -> committed() == 1_000);

        assertThat(db.value("SELECT count(*) FROM order_changes")).isEqualTo(970L);
        assertThat(db.value("SELECT count(*) FROM orders")).isEqualTo(770L);
        assertThat(rejectedKeys()).hasSize(30).doesNotHaveDuplicates();
    }

    /** It deletes the order that the change before it made. */
    private static boolean isDelete(long lsn) {
        return lsn % 10 == 9;
    }

    /** No id, an amount that is no number, or no JSON at all. */
    private static boolean isBad(long id) {
        return id % 100 < 3;
    }

    private void send(int from, int to) {
        try (var producer = new KafkaProducer<>(client(), new StringSerializer(), new StringSerializer())) {
            for (int lsn = from; lsn < to; lsn++) {
                int id = isDelete(lsn) ? lsn - 1 : lsn;
                var unused = producer.send(new ProducerRecord<>("orders", String.valueOf(id), change(lsn, id)));
            }
        }
    }

    private static String change(int lsn, int id) {
        String fields = switch (lsn % 100) {
            case 0 -> "\"amount\": 9.5";
            case 1 -> "\"id\": " + id + ", \"amount\": \"much\"";
            case 2 -> "{";
            default -> "\"id\": " + id + (isDelete(lsn) ? "" : ", \"customer\": 1, \"amount\": 9.5");
        };
        return "{\"__lsn\": %d, \"__op\": \"%s\", %s}".formatted(lsn, isDelete(lsn) ? "d" : "c", fields);
    }

    private List<Long> rejectedKeys() {
        TopicPartition partition = new TopicPartition("rejected-orders", 0);
        List<Long> keys = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(client(), new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofSeconds(1)).forEach(record -> {
                    assertThat(record.value()).contains("\"reason\"", "\"original\"");
                    keys.add(Long.valueOf(record.key()));
                });
            }
        }
        return keys;
    }

    private long membersWithPartitions() throws Exception {
        return admin.describeConsumerGroups(List.of(GROUP)).all().get().get(GROUP).members().stream()
                .filter(member -> !member.assignment().topicPartitions().isEmpty())
                .count();
    }

    private long committed() throws Exception {
        return admin.listConsumerGroupOffsets(GROUP).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    private Process launch(String name) throws IOException {
        Process instance = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "-Dwarehouse.url=" + db.accountUrl(),
                        "-Dkafka.brokers=" + broker.address(),
                        "-Dbatch.size=200",
                        OrderSink.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", name + ".log").toFile())
                .start();
        instances.add(instance);
        return instance;
    }

    private Map<String, Object> client() {
        return Map.of("bootstrap.servers", broker.address());
    }

    private static void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what).atMost(Duration.ofMinutes(2)).until(condition);
    }
}
