package io.github.camelvertica.camel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.jdbc.Database;
import io.github.camelvertica.jdbc.RunOptions;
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
        Instant at = options.activity().outage().at();

        assertThat(new StepHealthCheck("id", options.activity(), () -> at)
                        .callReadiness()
                        .getState())
                .isEqualTo(HealthCheck.State.DOWN);
        HealthCheck.Result later =
                new StepHealthCheck("id", options.activity(), () -> at.plusSeconds(30)).callReadiness();
        assertThat(later.getState()).isEqualTo(HealthCheck.State.UP);
        assertThat(later.getMessage()).contains("No connection could be made");
    }
}
