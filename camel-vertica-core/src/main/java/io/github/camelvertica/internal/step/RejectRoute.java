package io.github.camelvertica.internal.step;

import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.RuntimeCamelException;

/** Sends each rejected document to {@code rejectUri}, in an exchange of its own. */
final class RejectRoute {
    /** Holds the exchange's id, which tells it from a copy that nobody waits for, as behind {@code seda}. */
    private static final String AWAITED = "CamelVerticaAwaitedReject";

    private final VerticaComponent component;
    private final Endpoint destination;

    RejectRoute(VerticaComponent component, String uri) {
        this.component = component;
        destination = component.getCamelContext().getEndpoint(uri);
    }

    void send(Document document, StepExchange call, StepException cause) {
        Body body = call.body();
        Message source = ((MessageEnvelope) document.envelope()).message();
        boolean asItCame = body.isMany()
                ? MessageEnvelope.messageOf(document.source()) != null
                : !body.isSingleUse() || document.fields().isEmpty();
        Exchange reject = destination.createExchange();
        reject.getMessage().getHeaders().putAll(source.getHeaders());
        reject.getMessage().setHeader(VerticaConstants.DOCUMENT_INDEX, document.index());
        reject.getMessage().setBody(asItCame ? source.getBody() : document.source());
        reject.setProperty(Exchange.EXCEPTION_CAUGHT, cause);
        MarkReuse.markReject(reject, call);
        if (WriteRunner.isWritingForOthers()) {
            reject.setProperty(AWAITED, reject.getExchangeId());
        }
        component.sender().send(destination, reject);
        if (reject.isFailed() || reject.isRollbackOnly() || failureWasHandled(reject)) {
            throw new RuntimeCamelException(
                    "Step '" + cause.getStep() + "': The document at index " + document.index()
                            + " could not be sent to rejectUri. Mend that route, and send the message again.",
                    reject.isFailed()
                            ? reject.getException()
                            : reject.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class));
        }
    }

    /** Whether pending writes wait for this exchange, which may have moved to another thread than the one that sent it. */
    static boolean holdsUpWrites(Exchange exchange) {
        return WriteRunner.isWritingForOthers()
                || (exchange.getProperty(AWAITED) instanceof String id && id.equals(exchange.getExchangeId()));
    }

    /** An error handler clears the exception when it has dealt with it, though the document has not arrived. */
    static boolean failureWasHandled(Exchange exchange) {
        // A redelivery that succeeds also leaves FAILURE_ROUTE_ID behind.
        // Unlike a handled failure, it leaves no FAILURE_ENDPOINT and keeps its header.
        boolean redelivered = Boolean.TRUE.equals(exchange.getMessage().getHeader(Exchange.REDELIVERED))
                && exchange.getProperty(ExchangePropertyKey.FAILURE_ENDPOINT) == null;
        return exchange.getExchangeExtension().isErrorHandlerHandledSet()
                || (exchange.getProperty(ExchangePropertyKey.FAILURE_ROUTE_ID) != null && !redelivered);
    }
}
