package io.github.camelvertica.internal.dialect.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import io.github.camelvertica.testkit.vertica.Certificate;
import io.github.camelvertica.testkit.vertica.Fault;
import io.github.camelvertica.testkit.vertica.Login;
import io.github.camelvertica.testkit.vertica.VerticaStandIn;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real driver, connecting to stand-ins. */
class AccountTest {
    private static final String PASSWORD = "s3cr3t/?@:%+& x";
    private static final String ENCODED = "s3cr3t%2F%3F%40%3A%25+%26%20x";

    private final VerticaStandIn server = VerticaStandIn.start();

    @AfterEach
    void stop() {
        server.close();
    }

    private String url(String credentials, String options) {
        return "vertica://" + credentials + "@" + address(server) + "/db" + (options.isEmpty() ? "" : "?" + options);
    }

    private static String address(VerticaStandIn node) {
        return VerticaStandIn.HOST + ":" + node.port();
    }

    private static void connect(String url) {
        try (Step step = new Step(url)) {
            assertThat(step.column("SELECT 1")).containsExactly(1L);
        }
    }

    private static StatementException refusal(String url) {
        try (Step step = new Step(url)) {
            return step.failure("SELECT 1");
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "expected.driver", matches = ".+", disabledReason = "Maven says which is due")
    void theDriverIsTheOneThatThisRunIsFor() throws SQLException {
        java.sql.Driver driver = DriverManager.getDriver(server.jdbcUrl("public"));

        assertThat(System.getProperty("expected.driver"))
                .startsWith(driver.getMajorVersion() + "." + driver.getMinorVersion() + ".");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            none,          ,              plaintext
            none,          TRUSTED,       plaintext
            none,          UNTRUSTED,     plaintext
            none,          WRONGLY_NAMED, plaintext
            prefer,        ,              plaintext
            prefer,        TRUSTED,       encrypted
            prefer,        UNTRUSTED,     encrypted
            prefer,        WRONGLY_NAMED, encrypted
            server,        ,              refused
            server,        TRUSTED,       encrypted
            server,        UNTRUSTED,     refused
            server,        WRONGLY_NAMED, encrypted
            server-strict, ,              refused
            server-strict, TRUSTED,       encrypted
            server-strict, UNTRUSTED,     refused
            server-strict, WRONGLY_NAMED, refused
            """)
    void tls(String mode, Certificate presented, String outcome) {
        if (presented != null) {
            server.tls(presented);
        }
        String url = url(
                "ann",
                "tlsmode=" + mode + "&jdbc.TrustStorePath=" + Certificate.trustStore() + "&jdbc.TrustStorePassword="
                        + Certificate.TRUST_STORE_PASSWORD);

        if (outcome.equals("refused")) {
            assertThat(refusal(url).getKind()).isEqualTo(ErrorKind.UNTRUSTED);
            assertThat(server.logins()).isEmpty();
        } else {
            connect(url);
            assertThat(server.logins()).extracting(Login::encrypted).containsOnly(outcome.equals("encrypted"));
        }
    }

    @Test
    void aMissingTrustStoreIsNotWorthARetry(@TempDir Path empty) {
        server.tls(Certificate.TRUSTED);

        assertThat(refusal(url("ann", "tlsmode=server&jdbc.TrustStorePath=" + empty.resolve("none.jks")))
                        .getKind())
                .isEqualTo(ErrorKind.UNTRUSTED);
    }

    @Test
    void failsOverFromANodeThatIsFullOrDown() {
        try (VerticaStandIn backup = VerticaStandIn.start()) {
            String url = url("ann", "backup_server_node=" + address(backup));
            connect(url);
            assertThat(backup.logins()).isEmpty();

            server.refuseLogins("53300", 4060);
            connect(url);
            int afterRefusal = backup.logins().size();
            assertThat(afterRefusal).isPositive();

            server.close();
            connect(url);
            assertThat(backup.logins()).hasSizeGreaterThan(afterRefusal);
        }
    }

    @Test
    void followsARedirectOnlyIfAskedTo() {
        try (VerticaStandIn other = VerticaStandIn.start()) {
            server.redirectTo(other);

            connect(url("ann", ""));
            assertThat(other.logins()).isEmpty();
            connect(url("ann", "connection_load_balance=1"));
            assertThat(other.logins()).isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"08004, 4060, OVERLOADED", "53300, 4060, OVERLOADED", "57V03, 0, UNREACHABLE", "28000, 0, LOGIN"})
    void aRefusedLoginIsClassed(String state, int code, ErrorKind kind) {
        server.refuseLogins(state, code);

        assertThat(refusal(url("ann", "")).getKind()).isEqualTo(kind);
    }

    @Test
    void aNodeThatIsDownIsWorthARetry() {
        server.close();

        assertThat(refusal(url("ann", "")).getKind()).isEqualTo(ErrorKind.UNREACHABLE);
    }

    @Test
    void theDriverTakesAnIpv6Address() {
        // The stand-in's own address, in IPv6 notation.
        connect("vertica://ann@[::ffff:" + VerticaStandIn.HOST + "]:" + server.port() + "/db");
    }

    @Test
    void theUserTheDatabaseAndTheDriversPropertiesReachTheServer() {
        connect(url("ann%40corp", "jdbc.Label=nightly"));

        assertThat(server.logins().get(0).parameters())
                .contains(entry("user", "ann@corp"), entry("database", "db"), entry("client_label", "nightly"));
    }

    @ParameterizedTest
    @CsvSource({"autocommit=0, false", "autocommit=1, true"})
    void autoCommitSurvivesThePool(String option, boolean expected) throws SQLException {
        try (Account account = new Account(url("ann", option));
                Connection connection = account.getConnection()) {
            assertThat(connection.getAutoCommit()).isEqualTo(expected);
        }
    }

    @Test
    void theNetworkTimeoutEndsAWaitForASilentServer() {
        server.onNext(1, "\\b42\\b", new Fault.Stall(Duration.ofMinutes(1)));
        try (Step step = new Step(url("ann", ""))) {
            step.account.setNetworkTimeout(Duration.ofSeconds(1));

            assertThat(step.failure("SELECT 42").getKind()).isEqualTo(ErrorKind.CONNECTION_LOST);
            assertThat(step.column("SELECT 42")).containsExactly(42L);
        }
    }

    @Test
    void thePasswordReachesTheServerAndNothingElse(@TempDir Path logs) throws Exception {
        server.requirePassword(PASSWORD);
        try (URLClassLoader own = loaderWithout("no such jar");
                Step step = new Step(url("ann:" + ENCODED, ""))) {
            assertThat(step.column("SELECT 1")).containsExactly(1L);
            // What HikariCP logs at debug level is its settings.
            HikariDataSource pool = step.account.unwrap(HikariDataSource.class);
            assertThat(Arrays.asList(
                                    step.account,
                                    pool.getJdbcUrl(),
                                    pool.getPassword(),
                                    pool.getDataSourceProperties(),
                                    pool.getDataSource())
                            .toString())
                    .contains(address(server))
                    .doesNotContain("s3cr3t");

            // The driver keeps its first log settings for as long as its classes live.
            schemasWithin(own, url("ann:" + ENCODED, "jdbc.LogLevel=TRACE&jdbc.LogPath=" + logs));
        }
        StringBuilder logged = new StringBuilder();
        for (File file : logs.toFile().listFiles()) {
            logged.append(new String(Files.readAllBytes(file.toPath()), UTF_8));
        }
        assertThat(logged).contains(VerticaStandIn.HOST).doesNotContain("s3cr3t");
    }

    @Test
    void aWrongPasswordIsNotQuoted() {
        server.requirePassword("another");
        StatementException refusal = refusal(url("ann:" + ENCODED, ""));
        StringWriter trace = new StringWriter();
        refusal.printStackTrace(new PrintWriter(trace));

        assertThat(refusal.getKind()).isEqualTo(ErrorKind.LOGIN);
        assertThat(trace.toString()).doesNotContain("s3cr3t");
    }

    @Test
    void withoutTheDriverTheErrorNamesItAndOtherDatabasesWork() throws Exception {
        try (URLClassLoader driverless = loaderWithout("vertica-jdbc");
                TestDatabase postgres = Engine.POSTGRESQL.create()) {
            assertThatThrownBy(() -> schemasWithin(driverless, url("ann", "")))
                    .cause()
                    .hasMessageContaining("Add the Maven dependency com.vertica.jdbc:vertica-jdbc");
            assertThat(schemasWithin(driverless, postgres.accountUrl())).contains(postgres.schema());
        }
    }

    @Test
    void anOutsidePoolIsRecognised() {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(server.jdbcUrl("public"));
            pool.setMaximumPoolSize(1);

            assertThat(new Database(pool, RunOptions.defaults("step")).dialect().name())
                    .isEqualTo("Vertica");
        }
    }

    private static URLClassLoader loaderWithout(String jar) throws IOException {
        List<URL> entries = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.isEmpty() && !entry.contains(jar)) {
                entries.add(Path.of(entry).toUri().toURL());
            }
        }
        return new URLClassLoader(entries.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static List<String> schemasWithin(ClassLoader loader, String url) throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try (Closeable account = (Closeable) loader.loadClass(Account.class.getName())
                .getConstructor(String.class)
                .newInstance(url)) {
            Class<?> catalog = loader.loadClass(Catalog.class.getName());
            List<?> schemas = (List<?>) catalog.getMethod("schemas")
                    .invoke(catalog.getConstructor(DataSource.class).newInstance(account));
            return schemas.stream().map(String::valueOf).toList();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
