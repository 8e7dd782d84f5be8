package io.github.camelvertica.testkit.vertica;

import java.time.Duration;

/** What the stand-in does with a statement instead of simply running it. */
public sealed interface Fault {
    /** Reports an error without running the statement, and undoes as much as the severity says. */
    record Fail(Severity severity, String state, int code) implements Fault {}

    /** Hangs up without running the statement. */
    record DropBefore() implements Fault {}

    /** Runs the statement, with its commit if it has one, and hangs up without saying how it ended. */
    record DropAfter() implements Fault {}

    /** Stays silent for this long, even if asked to cancel, and then carries on. */
    record Stall(Duration duration) implements Fault {}
}
