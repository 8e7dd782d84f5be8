package io.github.camelvertica.examples.kafka;

import io.github.camelvertica.camel.ErrorDocument;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.LoggingLevel;
import org.apache.camel.Message;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.component.kafka.consumer.KafkaManualCommit;
import org.apache.camel.main.Main;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.errors.RebalanceInProgressException;

/**
 * Applies the topic {@code orders}, which has Debezium's flattened change events. Each is appended to a history, and merged
 * into a copy of the table or deleted from it. Each write stores its offsets with its rows, so a batch that an instance
 * dies over is read again by another, and written only where it was not yet.
 */
public class OrderSink extends RouteBuilder {
    private static final String ONCE = "&checkpointKey=:#kafka.PARTITION&position=:#kafka.OFFSET";

    public static void main(String[] args) throws Exception {
        new Main(OrderSink.class).run(args);
    }

    @Override
    public void configure() {
        // Never give a batch up: the consumer would go on, and the next commit would cover it.
        errorHandler(defaultErrorHandler()
                .maximumRedeliveries(-1)
                .redeliveryDelay(1000)
                .retryAttemptedLogLevel(LoggingLevel.WARN));
        // The batch is stored. Whoever has its partitions now reads it again, and skips it.
        onException(CommitFailedException.class).maximumRedeliveries(0).handled(true);
        onException(RebalanceInProgressException.class).maximumRedeliveries(0).handled(true);

        from("kafka:orders?groupId=order-sink&batching=true&autoCommitEnable=false&allowManualCommit=true")
                .setProperty("records", body())
                .to("sql-execute:history?sql=INSERT INTO order_changes VALUES ($__lsn, $__op, $id, $amount)"
                        + "&missingAsNull=true&rejectUri=direct:rejected&checkpoint=order-changes" + ONCE)
                .to("vertica-load:orders?strategy=merge&primaryKey=id&deleteWhen=$__op = 'd'"
                        + "&onNewField=ignore&rejectUri=direct:rejected&checkpoint=orders" + ONCE)
                .process(OrderSink::commit)
                .log("Stored ${body}");

        from("direct:rejected")
                .process(new ErrorDocument())
                .marshal()
                .json()
                .removeHeaders("*", KafkaConstants.KEY)
                .to("kafka:rejected-orders");
    }

    /** A commit covers one partition up to its record, and a batch may span several. */
    private static void commit(Exchange batch) {
        Map<Object, KafkaManualCommit> last = new HashMap<>();
        for (Object record : batch.getProperty("records", List.class)) {
            Message message = ((Exchange) record).getMessage();
            last.put(
                    message.getHeader(KafkaConstants.PARTITION),
                    message.getHeader(KafkaConstants.MANUAL_COMMIT, KafkaManualCommit.class));
        }
        last.values().forEach(KafkaManualCommit::commit);
    }
}
