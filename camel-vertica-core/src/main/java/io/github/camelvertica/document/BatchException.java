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

    /** Where all failed alike, rejecting them would lose them all, and it is the table or an option that is wrong. */
    private static String resolution(List<Failure> failures, boolean all) {
        StepException first = failures.get(0).cause();
        String advice = first instanceof InvalidValueException invalid ? " " + invalid.advice() : "";
        if (!all || failures.size() == 1 || !failures.stream().allMatch(failure -> areAlike(failure.cause(), first))) {
            return ("Correct them, or let the others go on with rejectUri or by splitting." + advice).strip();
        }
        return first instanceof InvalidValueException invalid
                ? ("Every document failed on " + invalid.getSubject() + ", so change its column or how it is read."
                                + advice)
                        .strip()
                : "Every document failed in this way. " + first.getResolution();
    }

    private static boolean areAlike(StepException one, StepException other) {
        return one instanceof InvalidValueException invalid
                ? other instanceof InvalidValueException same
                        && invalid.getSubject().equals(same.getSubject())
                : one.getResolution().equals(other.getResolution());
    }

    private static String summary(List<Failure> failures) {
        return failures.stream()
                .limit(LISTED_IN_MESSAGE)
                .map(failure ->
                        " At index " + failure.index() + ": " + failure.cause().getReason())
                .collect(joining("", failures.size() + " of the documents failed.", ""));
    }
}
