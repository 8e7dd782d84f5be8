package io.github.camelvertica.document;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of many documents failed. The first one's exception is the cause. */
public final class BatchException extends DocumentException {
    private static final long serialVersionUID = 1L;
    private static final int LISTED_IN_MESSAGE = 3;

    /**
     * @param index the document's place among the many, from 0
     * @param document as it came
     */
    public record Failure(long index, @Nullable Object document, StepException cause) {}

    private transient List<Failure> failures;

    public BatchException(List<Failure> failures) {
        super(
                summary(failures),
                "Correct them, or let the others go on with rejectUri or by splitting.",
                failures.get(0).cause());
        this.failures = List.copyOf(failures);
    }

    /** In input order. */
    public List<Failure> getFailures() {
        return failures == null ? List.of() : failures;
    }

    @Override
    public StepException inStep(String label) {
        BatchException copy = (BatchException) super.inStep(label);
        copy.failures = getFailures().stream()
                .map(failure -> new Failure(
                        failure.index(), failure.document(), failure.cause().inStep(label)))
                .toList();
        return copy;
    }

    @Override
    public synchronized @Nullable Throwable getCause() {
        return getFailures().isEmpty() ? super.getCause() : getFailures().get(0).cause();
    }

    private static String summary(List<Failure> failures) {
        return failures.stream()
                .limit(LISTED_IN_MESSAGE)
                .map(failure ->
                        " At index " + failure.index() + ": " + failure.cause().getReason())
                .collect(joining("", failures.size() + " of the documents failed.", ""));
    }
}
