package io.github.camelvertica.internal.step;

import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.service.ServiceSupport;

/** Sends each rejected document to {@code rejectUri}, in an exchange of its own. */
final class RejectRoute extends ServiceSupport {
    private final Endpoint destination;
    private final ProducerTemplate sender;

    RejectRoute(CamelContext context, String uri) {
        destination = context.getEndpoint(uri);
        sender = context.createProducerTemplate();
    }

    void send(Document document, boolean oneOfMany, StepException cause) {
        MessageEnvelope envelope = (MessageEnvelope) document.envelope();
        Message source = envelope.message();
        boolean ownMessage = oneOfMany
                ? MessageEnvelope.messageOf(document.source()) != null
                : !envelope.isSingleUse() || document.fields().isEmpty();
        Exchange reject = destination.createExchange();
        reject.getMessage().getHeaders().putAll(source.getHeaders());
        reject.getMessage().setHeader(VerticaConstants.DOCUMENT_INDEX, document.index());
        reject.getMessage().setBody(ownMessage ? source.getBody() : document.source());
        reject.setProperty(Exchange.EXCEPTION_CAUGHT, cause);
        sender.send(destination, reject);
        if (reject.isFailed()) {
            throw new RuntimeCamelException(
                    "Step '" + cause.getStep() + "': The document at index " + document.index()
                            + " could not be sent to rejectUri. Mend that route, and send the message again.",
                    reject.getException());
        }
    }

    @Override
    protected void doStart() {
        sender.start();
    }

    @Override
    protected void doStop() {
        sender.stop();
    }
}
