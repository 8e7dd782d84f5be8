package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class VerticaServerTest {
    @Test
    void theUrlLeadsTheDriverToTheServer() throws SQLException {
        try (VerticaStandIn standIn = VerticaStandIn.start().requirePassword("p@ss:word")) {
            String url = "vertica://someone:p%40ss%3Aword@127.0.0.1:" + standIn.port() + "/db";
            VerticaServer server = new VerticaServer(url);
            DriverManager.getConnection(server.jdbcUrl("s")).close();

            assertThat(standIn.logins().get(0).parameters()).containsEntry("user", "someone");
            assertThat(server.accountUrl("s")).isEqualTo(url + "?jdbc.SearchPath=s");
        }
    }

    /** Skipped, with the reason, unless the environment names a server. */
    @Nested
    @OnDatabase(Engine.VERTICA)
    class OnARealServer {
        @Test
        void itIsNoStandIn(TestDatabase db) throws SQLException {
            assertThat(db.value("SELECT version()")).asString().doesNotContain("stand-in");
            assertThat(db.schema()).startsWith("test_");
        }
    }
}
