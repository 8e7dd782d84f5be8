package io.github.camelvertica.camel;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.step.MessageEnvelope;
import io.github.camelvertica.internal.support.Causes;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Conversions;
import io.github.camelvertica.internal.value.DeepCopy;
import io.github.camelvertica.internal.value.Nesting;
import io.github.camelvertica.internal.value.Row;
import io.github.camelvertica.jdbc.StatementException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.StreamCache;
import org.apache.camel.WrappedFile;
import org.jspecify.annotations.Nullable;

/**
 * Turns a failed exchange into the document {@code {error, reason, resolution, original, step, time}}, with the {@code constraint} if a row broke one. Use it in an error handler
 * or behind {@code rejectUri}.
 */
public final class ErrorDocument implements Processor {
    private static final DeepCopy COPY = new DeepCopy(
            Nesting.MAX_LEVELS, true, value -> Objects.requireNonNullElse(Conversions.asList(value), value));

    @Override
    public void process(Exchange exchange) {
        Throwable failure = exchange.getException() != null
                ? exchange.getException()
                : exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class);
        if (failure == null) {
            throw new IllegalStateException(
                    "ErrorDocument needs a failed exchange. Use it in an error handler or behind rejectUri.");
        }
        Throwable ours = Causes.of(failure)
                .filter(StepException.class::isInstance)
                .findFirst()
                .orElse(null);
        Row document = Row.copyOf(Map.of());
        if (ours instanceof StepException step) {
            document.put("error", step.getClass().getSimpleName());
            document.put("reason", step.stepAndReason());
            document.put("resolution", step.getResolution());
        } else {
            document.put("error", failure.getClass().getSimpleName());
            document.put("reason", failure.getMessage());
            document.put("resolution", null);
        }
        document.put("original", original(exchange.getMessage()));
        document.put("step", ours instanceof StepException step ? step.getStep() : null);
        document.put("time", OffsetDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS));
        Throwable first = ours instanceof BatchException ? ours.getCause() : ours;
        if (first instanceof StatementException refused && refused.getConstraint() != null) {
            document.put("constraint", refused.getConstraint());
        }
        exchange.getMessage().setBody(document);
    }

    /** As a document if it is one, so that it nests in JSON; otherwise in a form that can be written out. */
    private static @Nullable Object original(Message message) {
        Object body = message.getBody();
        Map<?, ?> fields = Documents.oneOrEmpty(new MessageEnvelope(message)).fields();
        if (!fields.isEmpty() || body instanceof Object[]) {
            return copy(fields.isEmpty() ? body : fields);
        } else if (body instanceof Collection<?> many) {
            return many.stream()
                    .map(element -> {
                        Message own = MessageEnvelope.messageOf(element);
                        return own == null ? copy(element) : original(own);
                    })
                    .collect(Collectors.toCollection(ArrayList::new));
        } else if (body instanceof Iterator || body instanceof Stream) {
            // Marshalling would read it, and it is used up or closed.
            return null;
        }
        boolean text = body instanceof byte[] || body instanceof StreamCache || body instanceof WrappedFile;
        return text ? message.getBody(String.class) : body;
    }

    /** Null for one that contains itself, which could not be marshalled. */
    private static @Nullable Object copy(@Nullable Object value) {
        try {
            return COPY.of(value);
        } catch (ConversionException e) {
            return null;
        }
    }
}
