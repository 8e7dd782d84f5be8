package io.github.camelvertica.lookup;

import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.StreamCache;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * For the aggregate EIP: gathers single messages into a list that a lookup takes as one batch. Each keeps its headers,
 * and has them again after a split. Exchange properties and variables are not kept.
 */
public final class LookupBatchStrategy implements AggregationStrategy {
    @Override
    public Exchange aggregate(@Nullable Exchange group, Exchange input) {
        Exchange batch = group;
        if (batch == null) {
            batch = new DefaultExchange(input.getContext());
            batch.getMessage().setBody(new ArrayList<Message>());
        }
        Message message = input.getMessage().copy();
        Object body = message.getBody();
        // The input completes now, and its file or cached stream may be gone by the time the batch runs.
        if (body instanceof InputStream) {
            message.setBody(message.getBody(byte[].class));
        } else if (body instanceof WrappedFile || body instanceof StreamCache || body instanceof Reader) {
            message.setBody(message.getBody(String.class));
        }
        @SuppressWarnings("unchecked") // Set above.
        List<Message> messages = (List<Message>) batch.getMessage().getBody();
        messages.add(message);
        return batch;
    }
}
