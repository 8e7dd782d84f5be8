package io.github.camelvertica.internal.step;

import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.sql.Placeholder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Route;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** A producer that can give a query's rows as a stream. */
public abstract class QueryProducer extends VerticaProducer {
    protected final ResultShape shape;
    private final int chunkSize;
    private final Set<StreamOwner> reading = ConcurrentHashMap.newKeySet();

    protected QueryProducer(QueryEndpoint endpoint, @Nullable String rejectUri) {
        super(endpoint, rejectUri);
        shape = endpoint.shape();
        chunkSize = Objects.requireNonNullElse(endpoint.getChunkSize(), 0);
    }

    /** Behind {@code toD}, Camel may stop a producer that it does not cache while the route still reads its stream. */
    @Override
    protected boolean cancelsOnStop() {
        return reading.stream().noneMatch(StreamOwner::routeIsRunning);
    }

    /** Delivers a stream that is closed, at the latest, when the exchange ends. */
    protected final void stream(
            Exchange exchange, Database database, List<Placeholder> placeholders, RowSource source) {
        MessageEnvelope envelope = new MessageEnvelope(exchange.getMessage());
        StreamOwner owner = new StreamOwner(exchange);
        ResultStream stream = database.start(Intent.STREAM, session -> {
            // Later documents are bound while later steps run, and those may change the message.
            Documents documents = read(new MessageEnvelope(envelope.message().copy()), placeholders);
            if (envelope.isSingleUse()) {
                session.transaction().forbidRetry();
            }
            try {
                return new ResultStream(session, documents, source, shape, chunkSize, owner);
            } catch (SQLException | RuntimeException e) {
                documents.close();
                throw e;
            }
        });
        reading.add(owner);
        whenDone(exchange, () -> {
            reading.remove(owner);
            stream.close();
        });
        deliver(exchange.getMessage(), shape.merge(), stream);
        setCounts(exchange.getMessage(), -1, -1);
    }

    /** Delivers rows that have all been read, in the form that the options ask for. */
    protected final void deliver(Exchange exchange, List<@Nullable Object> outputs, boolean many) {
        Object result = shape.result(outputs, many);
        if (((QueryEndpoint) getEndpoint()).streams()) {
            result = chunkSize == 0
                    ? outputs.iterator()
                    : IntStream.iterate(0, start -> start < outputs.size(), start -> start + chunkSize)
                            .mapToObj(start -> new ArrayList<>(
                                    outputs.subList(start, Math.min(outputs.size(), start + chunkSize))))
                            .iterator();
        }
        deliver(exchange.getMessage(), shape.merge(), result);
    }

    /** The documents of the body. A body that the step neither needs nor replaces is left unread. */
    protected final Documents read(MessageEnvelope envelope, List<Placeholder> placeholders) {
        return shape.merge().header() == null || envelope.runsForEach(placeholders)
                ? envelope.documents(placeholders)
                : Documents.only(envelope, Map.of());
    }

    private final class StreamOwner implements ResultStream.Owner {
        private final Exchange exchange;
        private final @Nullable Route route;
        private boolean read;
        private @Nullable Object caughtBeforeReading;

        StreamOwner(Exchange exchange) {
            this.exchange = exchange;
            route = ExchangeHelper.getRoute(exchange);
        }

        boolean routeIsRunning() {
            return route != null && ServiceHelper.isStarted(route.getConsumer());
        }

        /**
         * The splitter drains its iterator after it has stopped on an exception. By then the exception is on the
         * exchange or, if it was handled, in its property.
         */
        @Override
        public boolean hasFailed() {
            Object caught = exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT);
            if (!read) {
                read = true;
                caughtBeforeReading = caught;
            }
            return exchange.getException() != null || (caught != null && !caught.equals(caughtBeforeReading));
        }

        @Override
        public RuntimeException explain(RuntimeException failure) {
            return (RuntimeException) QueryProducer.this.explain(failure, false);
        }
    }
}
