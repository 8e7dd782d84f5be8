package io.github.camelvertica.examples.kafka;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/** A real Kafka broker on loopback, which is its own controller. */
final class Broker implements AutoCloseable {
    private final String address = freeAddress();
    private final KafkaRaftServer server;

    Broker(Path folder) throws IOException {
        String controller = freeAddress();
        String settings = Files.writeString(folder.resolve("server.properties"), """
                        node.id=1
                        process.roles=broker,controller
                        listeners=PLAINTEXT://%s,CONTROLLER://%s
                        controller.listener.names=CONTROLLER
                        controller.quorum.voters=1@%s
                        log.dirs=%s
                        log.cleaner.enable=false
                        offsets.topic.replication.factor=1
                        offsets.topic.num.partitions=1
                        group.initial.rebalance.delay.ms=0
                        """.formatted(
                                address,
                                controller,
                                controller,
                                folder.resolve("data").toString().replace('\\', '/')))
                .toString();
        StorageTool.execute(
                new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", settings}, System.out);
        server = new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(settings)), Time.SYSTEM);
        server.startup();
    }

    String address() {
        return address;
    }

    private static String freeAddress() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }
}
