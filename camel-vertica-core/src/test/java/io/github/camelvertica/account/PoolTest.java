package io.github.camelvertica.account;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.spi.Vendor;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import io.github.camelvertica.testkit.databricks.DatabricksStandIn;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@OnDatabase(Engine.DATABRICKS_API_STAND_IN)
class PoolTest {

    private static final Duration TIMEOUT = Duration.ofMillis(250);

    @Test
    void aLoginIsWaitedForLongerThanABusyConnection(TestDatabase db) throws SQLException {
        HikariDataSource connections = new HikariDataSource();
        connections.setMaximumPoolSize(1);
        connections.setConnectionTimeout(TIMEOUT.toMillis());
        Pool pool = Pool.open(
                connections,
                Target.of(db.accountUrl(), new Vendor.Timeouts(TIMEOUT, Duration.ZERO)),
                Duration.ofHours(1));
        DatabricksStandIn.onDuckDb().faults().loginsTake(TIMEOUT.multipliedBy(2));

        try (Connection unused = pool.borrow()) {
            assertThatThrownBy(pool::borrow).isInstanceOf(SQLTransientConnectionException.class);
        } finally {
            pool.close();
        }
    }
}
