package io.github.camelvertica.examples.copytable;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.load.LoadConstants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Copies a table from one database to another with a route of two steps. */
@Command(
        name = "copy-table",
        description = "Copies a table from one database to another.",
        sortOptions = false,
        sortSynopsis = false,
        usageHelpAutoWidth = true)
public final class CopyTable implements Callable<Integer> {
    private static final String SINCE = "since";

    @Option(
            names = "--source-url",
            required = true,
            defaultValue = "${env:SOURCE_URL}",
            description = "By default, the variable SOURCE_URL.")
    private String sourceUrl;

    @Option(names = "--source-table", required = true, description = "table or schema.table.")
    private String sourceTable;

    @Option(
            names = "--dest-url",
            required = true,
            defaultValue = "${env:DEST_URL}",
            description = "By default, the variable DEST_URL.")
    private String destUrl;

    @Option(names = "--dest-table", description = "By default, the source's name.")
    private String destTable;

    @Option(names = "--strategy", required = true, description = "append, replace, merge or delete+insert.")
    private String strategy;

    @Option(names = "--primary-key", description = "Columns, with commas between them.")
    private String primaryKey;

    @Option(names = "--incremental-key", description = "A column that grows when a row is added or changed.")
    private String incrementalKey;

    @Option(
            names = "--watermark",
            description = "A file that keeps the greatest incremental key, so that the next run goes on from there.")
    private Path watermark;

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    @Spec
    private CommandSpec command;

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new CopyTable()).setExecutionExceptionHandler((failure, line, parsed) -> {
            line.getErr().println(withoutCamelsWrappers(failure).getMessage());
            return 1;
        });
    }

    @Override
    public Integer call() throws Exception {
        if (watermark != null && (incrementalKey == null || strategy.equalsIgnoreCase("replace"))) {
            throw new ParameterException(
                    command.commandLine(),
                    "--watermark needs --incremental-key, and a strategy that keeps the older rows.");
        }
        String since = watermark != null && Files.exists(watermark)
                ? Files.readString(watermark).lines().findFirst().orElse(null)
                : null;
        try (Account source = new Account(sourceUrl);
                Account dest = new Account(destUrl);
                CamelContext camel = new DefaultCamelContext()) {
            camel.getRegistry().bind("source", source);
            camel.getRegistry().bind("dest", dest);
            RouteBuilder.addRoutes(
                    camel,
                    route -> route.from("direct:copy")
                            .errorHandler(route.noErrorHandler())
                            .to(select(since != null))
                            .to(load()));
            camel.start();

            Exchange done = camel.createProducerTemplate()
                    .send("direct:copy", exchange -> exchange.getMessage().setHeader(SINCE, since));
            if (done.getException() != null) {
                throw done.getException();
            }
            remember(done.getMessage().getHeader(LoadConstants.MAX_INCREMENTAL_KEY));
            command.commandLine()
                    .getOut()
                    .println("Copied " + done.getMessage().getBody(Map.class).get("loaded") + " rows.");
            return 0;
        }
    }

    private String select(boolean fromWatermark) {
        // Rows may have been added with the watermark's own key. Only an append would duplicate those that it has.
        String newer = strategy.equalsIgnoreCase("append") ? " > " : " >= ";
        return "vertica-select:" + sourceTable + "?dataSource=#source&outputType=StreamList"
                + (fromWatermark ? "&where=RAW(" + incrementalKey + newer + ":#" + SINCE + ")" : "");
    }

    private String load() {
        return "vertica-load:" + (destTable == null ? sourceTable : destTable) + "?dataSource=#dest&strategy="
                + strategy
                + (primaryKey == null ? "" : "&primaryKey=" + primaryKey)
                + (incrementalKey == null ? "" : "&incrementalKey=" + incrementalKey);
    }

    /** After the commit, so that a crash between the two repeats rows and never skips any. */
    private void remember(Object greatestKey) throws IOException {
        if (watermark != null && greatestKey != null) {
            Path next = Files.writeString(Path.of(watermark + ".next"), greatestKey + "\n");
            Files.move(next, watermark, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static Throwable withoutCamelsWrappers(Throwable failure) {
        boolean wrapper = failure.getClass().getPackageName().equals("org.apache.camel") && failure.getCause() != null;
        return wrapper ? withoutCamelsWrappers(failure.getCause()) : failure;
    }
}
