package io.github.camelvertica.failure;

import org.jspecify.annotations.Nullable;

/** A failure that says which step, why, and what to do. Its message never holds a password or a document's values. */
public abstract class StepException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String resolution;
    private volatile String reason;
    private volatile @Nullable String step;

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

    /** Whether the fault lies in one document, so that others may still succeed. */
    public abstract boolean blamesDocument();

    /** Names the step, unless an earlier one, such as the select that feeds a load, has done so. */
    public void nameStep(String label) {
        if (step == null) {
            step = label;
        }
    }

    /** Adds a sentence that only an outer layer knows, such as what stayed committed. */
    public synchronized void addToReason(String sentence) {
        if (!reason.contains(sentence)) {
            reason = reason + " " + sentence;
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
