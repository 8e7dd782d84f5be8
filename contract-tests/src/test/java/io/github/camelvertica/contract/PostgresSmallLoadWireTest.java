package io.github.camelvertica.contract;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;

@OnDatabase(Engine.POSTGRESQL)
class PostgresSmallLoadWireTest extends SmallLoadWireContract {
    @Override
    int mostRoundTrips(boolean merges) {
        return 1;
    }
}
