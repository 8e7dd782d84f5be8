package io.github.camelvertica.contract;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.component.file.FileComponent;
import org.apache.camel.component.file.GenericFileEndpoint;
import org.apache.camel.component.stub.StubComponent;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's own blocks, with stubs as the stand-ins of brokers and timers, and with files in a temporary folder. */
abstract class ManualContract extends Contract {
    private static List<Snippet> snippets;
    private static URLClassLoader compiled;

    @TempDir
    Path folder;

    /** Only the blocks that a test class runs are compiled for it. */
    static void compile(List<Snippet> blocks, Path classes) throws IOException {
        snippets = blocks;
        Snippet.compile(blocks, classes);
        compiled = new URLClassLoader(new URL[] {classes.toUri().toURL()}, ManualContract.class.getClassLoader());
    }

    @AfterAll
    static void unload() throws IOException {
        compiled.close();
    }

    @BeforeEach
    void standInForOtherComponents() {
        for (String scheme : List.of("jms", "kafka", "timer", "scheduler")) {
            StubComponent queues = new StubComponent();
            // A consumer takes this long to stop.
            queues.setDefaultPollTimeout(10);
            context.addComponent(scheme, queues);
        }
        context.addComponent("file", new FileComponent() {
            @Override
            protected GenericFileEndpoint<File> createEndpoint(String uri, String path, Map<String, Object> options)
                    throws Exception {
                options.put("initialDelay", 0);
                return super.createEndpoint(uri, folder.resolve(path).toString(), options);
            }
        });
    }

    static List<Snippet> snippets() {
        return snippets;
    }

    static Class<?> compiled(Snippet snippet) throws ClassNotFoundException {
        return compiled.loadClass(snippet.className());
    }

    /** Each DataSource that the block names is the test's database, unless the test has bound another. */
    void start(Snippet snippet) throws Exception {
        Pattern.compile("(?:dataSource|checkpointStore)=#(\\w+)")
                .matcher(snippet.code())
                .results()
                .map(name -> name.group(1))
                .filter(name -> context.getRegistry().lookupByName(name) == null)
                .forEach(name -> context.getRegistry().bind(name, DataSource.class, spy.dataSource()));
        if (snippet.isJava()) {
            context.addRoutes((RoutesBuilder) compiled(snippet).getConstructor().newInstance());
        } else {
            yaml(snippet.code());
        }
    }

    /** One field of each letter in the folder of rejects. */
    List<Object> deadLetters(String field) throws IOException {
        List<Object> kept = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("rejects"))) {
            for (Path file : files.toList()) {
                kept.add(((Map<?, ?>) json(Files.readString(file))).get(field));
            }
        }
        return kept;
    }
}
