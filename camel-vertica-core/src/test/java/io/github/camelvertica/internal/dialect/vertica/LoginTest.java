package io.github.camelvertica.internal.dialect.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The ways to log in and to mark a session that the manual lists, as far as the driver's side shows them. */
class LoginTest {
    private final VerticaStandIn server = VerticaStandIn.start();

    @AfterEach
    void stop() {
        server.close();
    }

    private Step step(String options) {
        return new Step("vertica://etl@" + VerticaStandIn.HOST + ":" + server.port() + "/db?" + options);
    }

    @Test
    void everySessionHasItsWorkloadLabelAndRoleBeforeItsFirstStatement() {
        try (Step step = step("jdbc.Workload=etl&jdbc.Label=orders&jdbc.ConnSettings=SET%20ROLE%20loader")) {
            step.column("SELECT 1");
        }

        assertThat(server.logins())
                .isNotEmpty()
                .allSatisfy(login -> assertThat(login.parameters())
                        .containsEntry("workload", "etl")
                        .containsEntry("client_label", "orders"));
        assertThat(server.statements())
                .filteredOn(sql -> sql.equals("SET ROLE loader") || sql.startsWith("SELECT"))
                .startsWith("SET ROLE loader")
                .hasSize(server.logins().size() + 1);
    }

    @Test
    void anOAuthTokenLogsInAndARefusedOneIsInNoMessage() {
        server.requireOAuthToken("fresh-token");

        try (Step fresh = step("jdbc.OAuthAccessToken=fresh-token");
                Step expired = step("jdbc.OAuthAccessToken=expired-token")) {
            assertThat(fresh.column("SELECT 1")).containsExactly(1L);
            StatementException refusal = expired.failure("SELECT 1");

            assertThat(refusal.getKind()).isEqualTo(ErrorKind.LOGIN);
            assertThat(Throwables.getStackTrace(refusal) + expired.account).doesNotContain("expired-token");
        }
    }

    @Test
    void aRefreshTokenGetsAnAccessToken() throws IOException {
        server.requireOAuthToken("fresh-token");
        List<String> requests = new CopyOnWriteArrayList<>();
        HttpServer provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        provider.createContext("/token", exchange -> {
            requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            byte[] answer = "{\"access_token\": \"fresh-token\", \"refresh_token\": \"renew\"}".getBytes(UTF_8);
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        provider.start();
        String config =
                "{\"oauthtokenurl\":\"http://%s:%d/token\",\"oauthclientid\":\"camel\",\"oauthclientsecret\":\"secret\"}"
                        .formatted(VerticaStandIn.HOST, provider.getAddress().getPort());

        try (Step step =
                step("jdbc.OAuthRefreshToken=renew&jdbc.OAuthJsonConfig=" + URLEncoder.encode(config, UTF_8))) {
            assertThat(step.column("SELECT 1")).containsExactly(1L);
        } finally {
            provider.stop(0);
        }
        assertThat(requests).isNotEmpty().allMatch(request -> request.contains("refresh_token=renew"));
    }

    /** The configuration has no login module, so no Kerberos server is asked. */
    @Test
    void kerberosUsesTheNamedJaasConfiguration() {
        server.requireKerberos();
        List<String> asked = new CopyOnWriteArrayList<>();
        Configuration before = Configuration.getConfiguration();
        Configuration.setConfiguration(new Configuration() {
            @Override
            public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
                asked.add(name);
                return new AppConfigurationEntry[0];
            }
        });

        try (Step step = step("jdbc.JAASConfigName=etl&jdbc.KerberosServiceName=vertica&jdbc.KerberosHostName="
                + VerticaStandIn.HOST)) {
            assertThat(step.failure("SELECT 1").getKind()).isEqualTo(ErrorKind.LOGIN);
        } finally {
            Configuration.setConfiguration(before);
        }
        assertThat(asked).contains("etl");
    }
}
