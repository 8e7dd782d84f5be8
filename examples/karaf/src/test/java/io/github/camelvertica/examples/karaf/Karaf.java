package io.github.camelvertica.examples.karaf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Stream;

/** A real Karaf in a process of its own. It listens on no port, and installs only from its own folder. */
final class Karaf implements AutoCloseable {
    private static final Path HOME = Path.of(System.getProperty("karaf.home"));

    private final Path data;
    private final Process process;

    Karaf(Path base, String features, String warehouseUrl) throws IOException {
        Path etc = Files.createDirectories(base.resolve("etc"));
        data = Files.createDirectories(base.resolve("data"));
        try (Stream<Path> files = Files.list(HOME.resolve("etc"))) {
            for (Path file : files.toList()) {
                Files.copy(file, etc.resolve(file.getFileName()));
            }
        }
        String version = HOME.getFileName().toString().replace("apache-karaf-", "");
        Files.writeString(etc.resolve("org.apache.karaf.features.cfg"), """
                featuresRepositories = mvn:org.apache.karaf.features/standard/%1$s/xml/features, \
                mvn:org.apache.karaf.features/framework/%1$s/xml/features, %2$s
                featuresBoot = (framework, wrap), %3$s
                """.formatted(
                        version, Karaf.class.getResource("/features.xml"), features));
        Files.writeString(etc.resolve("org.ops4j.pax.url.mvn.cfg"), """
                org.ops4j.pax.url.mvn.offline = true
                org.ops4j.pax.url.mvn.useFallbackRepositories = false
                org.ops4j.pax.url.mvn.localRepository = ${karaf.data}/repository
                org.ops4j.pax.url.mvn.defaultRepositories = ${karaf.home.uri}system@id=system@snapshots
                org.ops4j.pax.url.mvn.repositories = ${karaf.home.uri}system@id=only@snapshots
                """);
        Files.writeString(
                etc.resolve("custom.properties"),
                "\nkaraf.shutdown.port = -1\nwarehouse.url = " + warehouseUrl + "\n",
                StandardOpenOption.APPEND);

        // As a daemon the script becomes the JVM, so ending the process ends Karaf.
        ProcessBuilder launcher = new ProcessBuilder(
                        "sh", HOME.resolve("bin/karaf").toString(), "daemon")
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("console.log").toFile());
        launcher.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "KARAF_BASE", base.toString(),
                        "KARAF_LOG", data.toString(),
                        "CHECK_ROOT_INSTANCE_RUNNING", "false"));
        process = launcher.start();
    }

    boolean hasFailed() throws IOException {
        return !process.isAlive()
                || log().lines()
                        .anyMatch(line -> line.contains("| ERROR |") || line.contains("Error processing exchange"));
    }

    String log() throws IOException {
        Path log = data.resolve("karaf.log");
        return Files.readString(data.resolve("console.log")) + (Files.exists(log) ? Files.readString(log) : "");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
