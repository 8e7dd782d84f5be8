package io.github.camelvertica.internal.step;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.internal.input.Body;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.input.Documents;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.support.Slices;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.jdbc.StatementException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Puts a step's result on its message: in the body or a header, as one document, a list, a stream or text. */
public final class ResultWriter {
    /** More documents than this are passed on as an iterator, unless they came in a list. */
    private static final int MAX_PASSED_AS_LIST = 10_000;

    /** Runs a query for one document after another, on one session. */
    @FunctionalInterface
    public interface RowSource {
        Execution open(Document document, Session session) throws SQLException;

        /** Gives the refusal of a document's query back, or in its place one that blames the SQL. */
        default StatementException confirm(StatementException refusal) {
            return refusal;
        }
    }

    private final ResultShape shape;

    public ResultWriter(ResultShape shape) {
        this.shape = shape;
    }

    public ResultShape shape() {
        return shape;
    }

    /** What a step with these placeholders takes the body for. One that it neither needs nor replaces is left unread. */
    public Body.Use useOf(StepExchange call, Collection<Placeholder> placeholders) {
        return call.useFor(placeholders, shape.merge().header() == null);
    }

    /** Delivers rows that have all been read, in the form that the options ask for. */
    public void rows(StepExchange call, List<@Nullable Object> outputs, Columns columns) {
        int chunkSize = shape.chunkSize();
        Object result;
        if (shape.format() != null) {
            result = TextBody.of(shape.format(), columns, outputs.iterator(), call.exchange());
        } else if (!shape.streams()) {
            result = shape.result(outputs, call.body().isMany());
        } else if (chunkSize == 0) {
            result = outputs.iterator();
        } else {
            result = Slices.ofSize(outputs, chunkSize).stream()
                    .map(ArrayList::new)
                    .iterator();
        }
        if (shape.merge().header() != null) {
            passOn(call);
        }
        put(call, shape.merge(), result);
        columnNames(call, columns);
    }

    /** A set in the order of the columns, as camel-jdbc gives it. */
    private static void columnNames(StepExchange call, Columns columns) {
        call.message().setHeader(VerticaConstants.COLUMN_NAMES, new LinkedHashSet<>(columns.names()));
    }

    /** Delivers a stream that is closed, at the latest, when the exchange ends. It takes the place of {@link StepExchange#read}. */
    public void stream(StepExchange call, Collection<Placeholder> placeholders, RowSource source) {
        // Later documents are bound while later steps run, and those may change the message.
        Body body = call.read(call.message().copy(), useOf(call, placeholders));
        call.handBodyOn();
        ResultStream stream = call.database().start(Intent.STREAM, session -> {
            if (!body.canReadAgain()) {
                session.transaction().forbidRetry();
            }
            return new ResultStream(call, session, source, shape);
        });
        if (call.isRejected()) {
            return;
        } else if (shape.format() == null) {
            put(call, shape.merge(), stream);
            counts(call, -1, -1);
        } else {
            try (stream) {
                put(call, shape.merge(), TextBody.of(shape.format(), stream.columns(), stream, call.exchange()));
            }
            counts(call, stream.rows(), -1);
        }
        columnNames(call, stream.columns());
    }

    /** Puts a result in the header that the options name, or else in the body. */
    public static void put(StepExchange call, Merge merge, @Nullable Object result) {
        if (merge.header() == null) {
            call.message().setBody(result);
        } else {
            call.message().setHeader(merge.header(), result);
        }
    }

    /** For a step whose result does not replace the body: leaves later steps the documents that were not rejected. */
    public static void passOn(StepExchange call) {
        Body body = call.body();
        if (body.isUsedUpDocument()) {
            call.message().setBody(requireNonNull(body.first()).source());
            return;
        } else if (!body.isMany() || (!body.isSingleUse() && call.failures().rejected() == 0)) {
            return;
        } else if (!body.canReadAgain()) {
            call.message().setBody(Documents.usedUp());
            return;
        }
        boolean inMemory = call.message().getBody() instanceof Collection;
        Iterator<Document> rest = body.iterator();
        List<@Nullable Object> head = new ArrayList<>();
        SizeEstimator size = new SizeEstimator();
        while (rest.hasNext() && (inMemory || (head.size() < MAX_PASSED_AS_LIST && !size.isFull()))) {
            Document document = rest.next();
            head.add(document.source());
            size.add(document.content());
        }
        call.message().setBody(rest.hasNext() ? lazily(head, rest, call) : head);
    }

    private static Iterator<?> lazily(List<@Nullable Object> head, Iterator<Document> rest, StepExchange call) {
        call.handBodyOn();
        Stream<Document> tail =
                StreamSupport.stream(Spliterators.spliteratorUnknownSize(rest, Spliterator.ORDERED), false);
        return Stream.concat(head.stream(), tail.map(Document::source)).iterator();
    }

    /** Sets both count headers, so that neither is left over from an earlier step. A count of -1 is unknown. */
    public static void counts(StepExchange call, long rows, long updated) {
        count(call.message(), VerticaConstants.ROW_COUNT, rows);
        count(call.message(), VerticaConstants.UPDATE_COUNT, updated);
    }

    private static void count(Message message, String header, long count) {
        if (count < 0) {
            message.removeHeader(header);
        } else {
            // An Integer, as camel-jdbc gives it.
            message.setHeader(header, count <= Integer.MAX_VALUE ? (Object) (int) count : (Object) count);
        }
    }
}
