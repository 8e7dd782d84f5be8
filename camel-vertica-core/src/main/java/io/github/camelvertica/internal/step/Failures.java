package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.BatchException;
import io.github.camelvertica.document.StepException;
import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.value.SizeEstimator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents of one exchange that failed. They are sent to a reject route if there is one, else they fail it. */
public final class Failures {
    /** The most that are held, and fewer if they are large. Rejects are then sent early; other failures end the work. */
    private static final int MAX_HELD = 10_000;

    /** Where rejected documents go. An exception from it fails the exchange. */
    @FunctionalInterface
    public interface Rejects {
        void send(Document document, StepException cause);
    }

    private record Failed(Document document, StepException cause) {}

    private final @Nullable Rejects rejects;
    private final boolean many;
    private final List<Failed> held = new ArrayList<>();
    private final SizeEstimator footprint = new SizeEstimator();
    private long count;

    public Failures(@Nullable Rejects rejects, boolean many) {
        this.rejects = rejects;
        this.many = many;
    }

    /** Whether the other documents go on when one fails. */
    public boolean areRejected() {
        return rejects != null;
    }

    public long count() {
        return count;
    }

    /** Whether any has gone to the reject route. */
    public boolean anySent() {
        return count > held.size();
    }

    public void add(Document document, StepException cause) {
        held.add(new Failed(document, cause));
        footprint.add(document.content());
        count++;
        if (held.size() >= MAX_HELD || footprint.isFull()) {
            settle();
        }
    }

    /**
     * Sends the rejects, in input order. A writer calls it before it commits.
     *
     * @throws StepException if there is no reject route: the one document's own, or a {@link BatchException}
     */
    public void settle() {
        if (held.isEmpty()) {
            return;
        } else if (rejects == null) {
            throw asException();
        }
        inOrder().forEach(failed -> rejects.send(failed.document(), failed.cause()));
        held.clear();
        footprint.clear();
    }

    /** The failures that are held, as the exception that fails the exchange. */
    private StepException asException() {
        if (!many) {
            return held.get(0).cause();
        }
        return new BatchException(inOrder()
                .map(failed -> new BatchException.Failure(
                        failed.document().index(), failed.document().source(), failed.cause()))
                .toList());
    }

    private Stream<Failed> inOrder() {
        return held.stream()
                .sorted(Comparator.comparingLong(failed -> failed.document().index()));
    }
}
