package io.github.camelvertica.document;

import org.jspecify.annotations.Nullable;

/**
 * A failure that says which step, why, and what to do. Its message never holds a password or a document's values. It
 * does not change: a layer that knows more makes a copy.
 */
public abstract class StepException extends RuntimeException implements Cloneable {
    private static final long serialVersionUID = 1L;

    private final String resolution;
    private String reason;
    private @Nullable String step;

    protected StepException(String reason, String resolution, @Nullable Throwable cause, boolean withStackTrace) {
        super(null, cause, true, withStackTrace);
        this.reason = reason;
        this.resolution = resolution;
    }

    /** The endpoint's label; null outside a route. */
    public @Nullable String getStep() {
        return step;
    }

    public String getReason() {
        return reason;
    }

    public String getResolution() {
        return resolution;
    }

    /** A copy that names the step, unless an earlier one, such as the select that feeds a load, is named already. */
    public StepException inStep(String label) {
        StepException copy = copy();
        copy.step = step == null ? label : step;
        return copy;
    }

    /** A copy whose reason has one more sentence, such as what stayed committed. */
    public final StepException withDetail(String sentence) {
        StepException copy = copy();
        copy.reason = reason.contains(sentence) ? reason : reason + " " + sentence;
        return copy;
    }

    private StepException copy() {
        try {
            return (StepException) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The message without the resolution. */
    public String stepAndReason() {
        return (step == null ? "" : "Step '" + step + "': ") + reason;
    }

    @Override
    public String getMessage() {
        return stepAndReason() + " " + resolution;
    }
}
