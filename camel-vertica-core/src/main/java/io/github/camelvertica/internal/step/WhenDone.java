package io.github.camelvertica.internal.step;

import org.apache.camel.Exchange;
import org.apache.camel.support.SynchronizationAdapter;

/** Runs an action when an exchange ends, in whichever way. */
final class WhenDone extends SynchronizationAdapter {
    private final Runnable action;

    WhenDone(Runnable action) {
        this.action = action;
    }

    @Override
    public void onDone(Exchange exchange) {
        action.run();
    }
}
