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

    /** @param all whether every document that was read failed */
    public BatchException(List<Failure> failures, boolean all) {
        super(summary(failures), resolution(failures, all), failures.get(0).cause());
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

    /** Rejecting the documents would lose them all, where the column is what is wrong. */
    private static String resolution(List<Failure> failures, boolean all) {
        if (all
                && failures.size() > 1
                && failures.get(0).cause() instanceof InvalidValueException first
                && failures.stream()
                        .allMatch(failure -> failure.cause() instanceof InvalidValueException other
                                && other.getSubject().equals(first.getSubject()))) {
            return ("Every document failed on " + first.getSubject() + ", so change its column or how it is read. "
                            + first.advice())
                    .strip();
        }
        return "Correct them, or let the others go on with rejectUri or by splitting.";
    }

    private static String summary(List<Failure> failures) {
        return failures.stream()
                .limit(LISTED_IN_MESSAGE)
                .map(failure ->
                        " At index " + failure.index() + ": " + failure.cause().getReason())
                .collect(joining("", failures.size() + " of the documents failed.", ""));
    }
}
