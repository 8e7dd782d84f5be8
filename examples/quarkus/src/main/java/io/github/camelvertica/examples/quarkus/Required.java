package io.github.camelvertica.examples.quarkus;

import io.quarkus.arc.Unremovable;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import org.apache.camel.jta.JtaTransactionPolicy;

/** What {@code transacted()} runs under: the thread's JTA transaction, or else a new one. */
@Singleton
@Unremovable
@Named("PROPAGATION_REQUIRED")
public class Required extends JtaTransactionPolicy {
    @Override
    @Transactional(rollbackOn = Throwable.class)
    public void run(JtaTransactionPolicy.Runnable steps) throws Throwable {
        steps.run();
    }
}
