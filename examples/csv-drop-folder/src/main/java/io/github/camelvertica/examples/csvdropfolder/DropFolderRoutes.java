package io.github.camelvertica.examples.csvdropfolder;

import io.github.camelvertica.camel.ErrorDocument;
import io.github.camelvertica.document.DocumentException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.LoggingLevel;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.SynchronizationAdapter;
import org.apache.camel.util.IOHelper;

/** Moves each file of {@code inbox} to {@code done} or {@code failed}, and lists in {@code rejects} what was left out. */
final class DropFolderRoutes extends RouteBuilder {
    private static final List<String> COLUMNS = List.of("id", "customer", "ordered_on", "amount");
    private static final String REJECTED = "direct:rejected";

    private final Path folder;
    private final char separator;
    private final Duration quietPeriod;

    /** @param quietPeriod how long a file must stay unchanged to count as complete */
    DropFolderRoutes(Path folder, char separator, Duration quietPeriod) {
        this.folder = folder;
        this.separator = separator;
        this.quietPeriod = quietPeriod;
    }

    @Override
    public void configure() {
        ProducerTemplate sender = getContext().createProducerTemplate();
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
                .process(file -> file.getMessage().setBody(rows(file, sender)))
                .to("vertica-load:csv_orders?strategy=merge&primaryKey=id&rejectUri=" + REJECTED)
                .log("${header.drop}: loaded ${body[loaded]} rows. Any others are in rejects.");

        from(REJECTED)
                .process(new ErrorDocument())
                .process(DropFolderRoutes::addRowNumber)
                .marshal()
                .json()
                .convertBodyTo(String.class, "UTF-8")
                .transform(body().append("\n"))
                .to("file:" + folder + "/rejects?fileName=${header.drop}.jsonl&fileExist=Append&charset=UTF-8");
    }

    /** A message for each row, so that a reject keeps its row's number. The load pulls them one by one. */
    private Stream<Message> rows(Exchange file, ProducerTemplate sender) throws IOException {
        CsvFile csv = new CsvFile(file.getMessage().getBody(File.class), separator);
        file.getUnitOfWork().addSynchronization(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                IOHelper.close(csv);
            }
        });
        return csv.rows(COLUMNS).mapMulti((row, load) -> {
            Exchange own = new DefaultExchange(getContext());
            Message message = own.getMessage();
            message.setHeader("drop", file.getMessage().getHeader("drop"));
            message.setHeader("row", row.number());
            try {
                message.setBody(csv.document(row));
            } catch (DocumentException ragged) {
                message.setBody(row.cells());
                own.setProperty(Exchange.EXCEPTION_CAUGHT, ragged);
                if (sender.send(REJECTED, own).isFailed()) {
                    throw new RuntimeCamelException("A rejected row could not be written.", own.getException());
                }
                return;
            }
            load.accept(message);
        });
    }

    @SuppressWarnings("unchecked")
    private static void addRowNumber(Exchange reject) {
        Message message = reject.getMessage();
        message.getBody(Map.class).put("row", message.getHeader("row"));
    }
}
