package io.github.camelvertica.examples.csvdropfolder;

import io.github.camelvertica.camel.ErrorDocument;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.camel.LoggingLevel;
import org.apache.camel.builder.RouteBuilder;

/** Moves each file of {@code inbox} to {@code done} or {@code failed}, and lists in {@code rejects} what was left out. */
final class DropFolderRoutes extends RouteBuilder {

    private static final String REJECTED = "direct:rejected";

    private final Path folder;

    private final Duration quietPeriod;

    /** @param quietPeriod how long a file must stay unchanged to count as complete */
    DropFolderRoutes(Path folder, Duration quietPeriod) {
        this.folder = folder;

        this.quietPeriod = quietPeriod;
    }

    @Override
    public void configure() {

        errorHandler(defaultErrorHandler().logExhausted(false));

        from("file:" + folder + "/inbox?includeExt=csv&initialDelay=0&move=../done/${header.drop}"
                        + "&moveFailed=../failed/${header.drop}&readLock=changed&readLockMinLength=0"
                        + "&readLockCheckInterval=" + quietPeriod.toMillis())
                .routeId("drop-folder")
                // Not handled, so that the file goes to moveFailed.
                .onException(Exception.class)
                .log(LoggingLevel.WARN, "${header.drop} failed: ${exception.message}")
                .setBody(simple("failed/${header.drop}"))
                .to(REJECTED)
                .end()
                // A later file of the same name must not replace this one or its rejects.
                .setHeader("drop", simple("${date-with-timezone:now:UTC:yyyyMMdd-HHmmss-SSS}-${file:name}"))
                .to("sql-execute:table?sql=classpath:table.sql")
                .to("vertica-load:csv_orders?strategy=merge&primaryKey=id&inputFormat=csv&rejectUri=" + REJECTED)
                .log("${header.drop}: loaded ${body[loaded]} rows, and rejected ${body[rejected]}.");

        from(REJECTED)
                .process(new ErrorDocument())
                .marshal()
                .json()
                .convertBodyTo(String.class, "UTF-8")
                .transform(body().append("\n"))
                .to("file:" + folder + "/rejects?fileName=${header.drop}.jsonl&fileExist=Append&charset=UTF-8");
    }
}
