package io.github.camelvertica.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.TestDatabase;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccountTest {
    @Test
    void connectsOnFirstUseWithAPercentEncodedPassword() throws SQLException {
        try (TestDatabase db = Engine.POSTGRESQL.create()) {
            String user = db.schema();
            db.execute("CREATE USER " + user + " PASSWORD 'p@ss/+ word'");
            try (Account account = new Account(db.accountUrl().replace("postgres@", user + ":p%40ss%2F+%20word@"));
                    Connection connection = account.getConnection()) {
                assertThat(connection.getMetaData().getUserName()).isEqualTo(user);
                assertThat(connection.getMetaData().getURL() + account).doesNotContain("word");
                assertThatThrownBy(() -> account.setMaximumPoolSize(1)).hasMessageContaining("in use");
            }
        }
        assertThat(AccountUrl.parse("postgres://a%3Ab:p%40ss%2F+%20word@[::1]:1/db"))
                .extracting(AccountUrl::user, AccountUrl::password, AccountUrl::host)
                .containsExactly("a:b", "p@ss/+ word", "[::1]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mysql://u:secret@localhost/db|cannot start with mysql",
                "postgres://u:secret/x@localhost/db|%2F",
                "postgres://u:12?secret@localhost/db|%3F",
                "postgres://u:secret%zz@localhost/db|%25",
                "postgres://u:secret%e9@localhost/db|%25",
                "postgres://u:12/secret=@localhost/db|%2F",
                "postgres://u:12?secret=x@localhost/db|%3F",
                "postgres://u:12?secret=&@localhost/db?jdbc.a=b|%3F",
                "vertica://localhost/db;password=secret|option in its path",
                "jdbc:postgresql://u:secret/x@localhost/db|before its host",
                "postgres://u:secret@localhost:70000/db|port",
                "postgres://u:secret@/db|no host",
                "postgres://localhost/db?password=secret|no option 'password'",
                "postgres://localhost/db?sslmode=secret|must be one of",
                "u:secret@localhost|not of the form"
            })
    void aWrongUrlIsExplainedWithoutItsPassword(String url, String explanation) {
        assertThatThrownBy(() -> new Account(url))
                .hasMessageContaining(explanation)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @Provide
    Arbitrary<String> passwords() {
        return Arbitraries.of("secret", "7", "@", ":", "/", "?", "=", "&", "#", "%z", "%e9", "+", " ", ";", "é", "[")
                .list()
                .ofMaxSize(7)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 5_000)
    void aPasswordIsReadAsItWasMeantOrRefusedUnquoted(@ForAll("passwords") String password) {
        String encoded = URLEncoder.encode(password, UTF_8).replace("+", "%20");
        assertThat(AccountUrl.parse("vertica://u:" + encoded + "@h/db").password())
                .isEqualTo(password);

        String typed = "vertica://u:" + password + "@h/db";
        Throwable refusal = catchThrowable(() -> new Account(typed));
        if (refusal == null) {
            assertThat(AccountUrl.parse(typed))
                    .hasToString("vertica://h/db")
                    .extracting(AccountUrl::password)
                    .isEqualTo(password);
        } else {
            assertThat(refusal).isInstanceOf(IllegalArgumentException.class).hasMessageNotContaining("secret");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb://", "duckdb:///:memory:", "jdbc:duckdb:"})
    void everyConnectionToAnInMemoryDatabaseSeesTheSameTables(String url) throws SQLException {
        try (Account account = new Account(url);
                Connection first = account.getConnection();
                Statement statement = first.createStatement()) {
            statement.execute("CREATE TABLE t (n INT)");

            assertThat(new Catalog(account).tables()).containsExactly(new Catalog.Table("main", "t"));
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 10", "300, 300", "3600, 3600"})
    void thePoolKeepsTheIdleTimeout(int given, int kept) throws SQLException {
        try (Account account = new Account("duckdb:///:memory:")) {
            account.setIdleTimeout(Duration.ofSeconds(given));
            account.getConnection().close();

            assertThat(account.unwrap(HikariDataSource.class).getIdleTimeout()).isEqualTo(kept * 1_000L);
        }
    }

    @Test
    void aDuckDbFileOutlivesItsAccount(@TempDir Path folder) throws SQLException {
        String url = "duckdb://" + folder.resolve("my data.db").toUri().getRawPath();
        Account account = new Account(url);
        try (account;
                Connection connection = account.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 7 AS n");
        }

        assertThatThrownBy(account::getConnection).hasMessageContaining("closed");
        try (Account again = new Account(url)) {
            assertThat(new Catalog(again).preview("t")).containsExactly(Map.of("n", 7));
        }
    }
}
