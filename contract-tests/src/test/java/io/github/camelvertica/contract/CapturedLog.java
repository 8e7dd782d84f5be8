package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.slf4j.simple.SimpleLogger;
import org.slf4j.spi.LocationAwareLogger;

/**
 * What is logged while it is open: every level of our loggers and the pool's, and the usual levels of Camel and the
 * drivers. SLF4J's simple logger has no way to change its settings but reflection.
 */
final class CapturedLog implements AutoCloseable {
    private static final List<String> VERBOSE = List.of("io.github.camelvertica", "com.zaxxer");
    private static final Pattern ENTRY_START = Pattern.compile("(?m)^(?=\\[.*?] [A-Z]+ )");
    private static final java.util.logging.Logger DRIVERS = java.util.logging.Logger.getLogger("");

    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private final ByteArrayOutputStream driversText = new ByteArrayOutputStream();
    private final Handler ofDrivers = new StreamHandler(driversText, new SimpleFormatter());
    private final Object settings;
    private final Object usualOutput;

    CapturedLog() throws ReflectiveOperationException {
        setLevel(LocationAwareLogger.TRACE_INT);
        VERBOSE.forEach(name -> System.setProperty(SimpleLogger.LOG_KEY_PREFIX + name, "trace"));
        settings = field(SimpleLogger.class, "CONFIG_PARAMS").get(null);
        usualOutput = field(settings.getClass(), "outputChoice").get(settings);
        Constructor<?> output = usualOutput.getClass().getDeclaredConstructor(PrintStream.class);
        output.setAccessible(true);
        setOutput(output.newInstance(new PrintStream(text, true, UTF_8)));
        DRIVERS.addHandler(ofDrivers);
    }

    /** Each with its stack trace. A stand-in's are left out, since it is the server. */
    List<String> entries() {
        ofDrivers.flush();
        Stream<String> entries = ENTRY_START
                .splitAsStream(text.toString(UTF_8))
                .filter(entry -> !entry.lines().findFirst().orElse("").contains(".testkit."));
        return Stream.concat(entries, Stream.of(driversText.toString(UTF_8))).toList();
    }

    @Override
    public void close() throws ReflectiveOperationException {
        DRIVERS.removeHandler(ofDrivers);
        setOutput(usualOutput);
        VERBOSE.forEach(name -> System.clearProperty(SimpleLogger.LOG_KEY_PREFIX + name));
        setLevel(LocationAwareLogger.INFO_INT);
    }

    private void setOutput(Object output) throws ReflectiveOperationException {
        field(settings.getClass(), "outputChoice").set(settings, output);
    }

    private static void setLevel(int level) throws ReflectiveOperationException {
        Object factory = LoggerFactory.getILoggerFactory();
        for (Object logger : ((Map<?, ?>) field(factory.getClass(), "loggerMap").get(factory)).values()) {
            if (VERBOSE.stream().anyMatch(((SimpleLogger) logger).getName()::startsWith)) {
                field(SimpleLogger.class, "currentLogLevel").set(logger, level);
            }
        }
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
