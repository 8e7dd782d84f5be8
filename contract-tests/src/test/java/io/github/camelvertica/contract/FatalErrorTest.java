package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import org.junit.jupiter.api.Test;

@OnDatabase(Engine.DUCKDB)
class FatalErrorTest extends LoadingContract {
    @Test
    void anErrorEndsItsExchange() throws Exception {
        db.execute("CREATE TABLE t (id INT, v VARCHAR(8))");
        routes(route -> route.from("direct:in").to("vertica-load:t?strategy=append"));
        Error error = new NoClassDefFoundError();

        Exception failure = failure("direct:in", numbered(2, id -> {
            throw error;
        }));

        assertThat(failure).hasRootCause(error);
    }
}
