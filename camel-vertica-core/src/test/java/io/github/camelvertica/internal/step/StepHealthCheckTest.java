package io.github.camelvertica.internal.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.FaultProxy;
import io.github.camelvertica.testkit.PostgresServer;
import java.io.IOException;
import java.time.Instant;
import org.apache.camel.health.HealthCheck;
import org.junit.jupiter.api.Test;

class StepHealthCheckTest {
    @Test
    void anOldOutageIsReportedButNoLongerKeepsTrafficAway() throws IOException {
        RunOptions options = RunOptions.defaults("step");
        try (FaultProxy down = new FaultProxy(PostgresServer.shared().accountUrl("public"));
                Account account = new Account(down.url())) {
            down.down(true);
            assertThatThrownBy(new Database(account, options)::dialect).isInstanceOf(StatementException.class);
        }
        Instant at = options.metrics().outage().at();

        assertThat(new StepHealthCheck("id", options.metrics(), () -> at)
                        .callReadiness()
                        .getState())
                .isEqualTo(HealthCheck.State.DOWN);
        HealthCheck.Result later =
                new StepHealthCheck("id", options.metrics(), () -> at.plusSeconds(30)).callReadiness();
        assertThat(later.getState()).isEqualTo(HealthCheck.State.UP);
        assertThat(later.getMessage()).contains("No connection could be made");
    }
}
