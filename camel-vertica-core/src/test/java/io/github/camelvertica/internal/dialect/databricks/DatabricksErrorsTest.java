package io.github.camelvertica.internal.dialect.databricks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.databricks.jdbc.exception.DatabricksHttpException;
import com.databricks.jdbc.exception.DatabricksRetryHandlerException;
import com.sun.net.httpserver.HttpServer;
import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Vendor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabricksErrorsTest {
    /** The real driver, and a local server that answers every login with one status. */
    @ParameterizedTest
    @CsvSource({"401, LOGIN", "403, LOGIN", "500, CONNECTION_LOST", "503, CONNECTION_LOST"})
    void aRefusedTokenIsNoOutage(int status, ErrorKind kind) throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            // The driver would ask for its discovery document again and again.
            exchange.sendResponseHeaders(exchange.getRequestMethod().equals("GET") ? 404 : status, -1);
            exchange.close();
        });
        server.start();
        try {
            SQLException failure = failedLogin(server.getAddress().getPort());

            assertThat(failure.getMessage()).contains("code: " + status);
            assertThat(DatabricksErrors.classify(failure)).isEqualTo(kind);
            assertThat(new DatabricksVendor().isWaking(failure)).isEqualTo(status == 503);
        } finally {
            server.stop(0);
        }
    }

    private static SQLException failedLogin(int port) {
        DriverSettings settings = new DatabricksVendor()
                .settings(
                        AccountUrl.parse(
                                "databricks://token:wrong@127.0.0.1:" + port + "/sql/1.0/warehouses/a?jdbc.ssl=0"
                                        // The driver would ask port 443 for its feature flags.
                                        + "&jdbc.UseProxy=1&jdbc.ProxyHost=127.0.0.1&jdbc.ProxyPort=" + port),
                        new Vendor.Timeouts(Duration.ofSeconds(30), Duration.ofSeconds(30)));
        Properties properties = new Properties();
        properties.putAll(settings.properties());
        properties.put("pwd", "wrong");
        return catchThrowableOfType(
                SQLException.class,
                () -> new com.databricks.client.jdbc.Driver().connect(settings.jdbcUrl(), properties));
    }

    @ParameterizedTest
    @CsvSource({
        "javax.net.ssl.SSLHandshakeException: PKIX path building failed, UNTRUSTED",
        "javax.net.ssl.SSLPeerUnverifiedException: Certificate for <h> is another's, UNTRUSTED",
        "javax.net.ssl.SSLHandshakeException: Remote host terminated the handshake, CONNECTION_LOST"
    })
    void aCertificateIsKnownByTheTextThatIsLeftOfItsFailure(String text, ErrorKind kind) {
        assertThat(DatabricksErrors.classify(new SQLException("", "CONNECTION_ERROR", failedRequest(text))))
                .isEqualTo(kind);
    }

    /** Otherwise a read would not be retried, and a write that may have committed would pass for one that failed. */
    @Test
    void aStatementThatGotNoAnswerHasLostItsConnection() {
        assertThat(DatabricksErrors.classify(failedRequest("java.net.SocketException: Connection reset")))
                .isEqualTo(ErrorKind.CONNECTION_LOST);
        assertThat(DatabricksErrors.classify(
                        new DatabricksHttpException("", new DatabricksRetryHandlerException("", 503), "INVALID_STATE")))
                .isEqualTo(ErrorKind.CONNECTION_LOST);
    }

    /** As the driver wraps a failure of its HTTP client, with a plain exception in the place of Thrift's. */
    private static SQLException failedRequest(String text) {
        return new DatabricksHttpException(
                "", new Exception(new DatabricksHttpException(text, "08000")), "INVALID_STATE");
    }
}
