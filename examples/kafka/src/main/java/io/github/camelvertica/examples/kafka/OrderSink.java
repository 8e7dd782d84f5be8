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
 * Merges the topic {@code orders} into a table. Offsets are committed last, so a batch that an instance dies over is
 * read again by another, and the merge makes that harmless.
 */
public class OrderSink extends RouteBuilder {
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
        // The batch is stored. Whoever has its partitions now stores it again.
        onException(CommitFailedException.class).maximumRedeliveries(0).handled(true);
        onException(RebalanceInProgressException.class).maximumRedeliveries(0).handled(true);

        from("kafka:orders?groupId=order-sink&batching=true&autoCommitEnable=false&allowManualCommit=true")
                .setProperty("records", body())
                .to(
                        "vertica-lookup:customers?keys=id=$customer&outputFields=city&mergeMode=flat&rejectUri=direct:rejected")
                .to("vertica-load:orders?strategy=merge&primaryKey=id&rejectUri=direct:rejected")
                .process(OrderSink::commit)
                .log("Stored ${body}");

        from("direct:rejected")
                .process(new ErrorDocument())
                .process(OrderSink::keepKey)
                .marshal()
                .json()
                .removeHeaders("*", KafkaConstants.KEY)
                .to("kafka:rejected-orders");
    }

    /** After the lookup an order is a document without its record, whose key was the order's id. */
    private static void keepKey(Exchange reject) {
        Message message = reject.getMessage();
        if (message.getBody(Map.class).get("original") instanceof Map<?, ?> order && order.get("id") != null) {
            message.setHeader(KafkaConstants.KEY, order.get("id").toString());
        }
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
