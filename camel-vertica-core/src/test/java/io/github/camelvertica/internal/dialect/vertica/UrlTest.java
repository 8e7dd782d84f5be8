package io.github.camelvertica.internal.dialect.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.spi.Vendor;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlTest {
    private static DriverSettings settings(String url) {
        return new VerticaVendor()
                .settings(AccountUrl.parse(url), new Vendor.Timeouts(Duration.ofSeconds(30), Duration.ofHours(1)));
    }

    @Test
    void theDefaults() {
        DriverSettings settings = settings("vertica://ann@warehouse/sales");

        assertThat(settings.jdbcUrl()).isEqualTo("jdbc:vertica://warehouse:5433/sales");
        assertThat(settings.properties())
                .containsOnly(
                        entry("TLSmode", "prefer"),
                        entry("ConnectionLoadBalance", "false"),
                        entry("LoginTimeout", "30"),
                        entry("NetworkTimeout", "3600000"),
                        entry("DisableCopyLocal", "true"));
        assertThat(settings.autoCommit()).isTrue();
        assertThat(settings.dialect().traits().has(Traits.Trait.LITERAL_VALUES)).isFalse();
    }

    @Test
    void everyOption() {
        DriverSettings settings = settings("vertica://ann:secret@[2001:db8::1]:15433/sales?tlsmode=Server-Strict"
                + "&autocommit=0&use_prepared_statements=0&connection_load_balance=1"
                + "&backup_server_node=b,c:6000,[2001:db8::2]&jdbc.Workload=etl&jdbc.disablecopylocal=false");

        assertThat(settings.jdbcUrl()).isEqualTo("jdbc:vertica://[2001:db8::1]:15433/sales");
        assertThat(settings.properties())
                .contains(
                        entry("TLSmode", "verify-full"),
                        entry("ConnectionLoadBalance", "true"),
                        entry("BackupServerNode", "b:5433,c:6000,[2001:db8::2]:5433"),
                        entry("Workload", "etl"),
                        entry("disablecopylocal", "false"))
                .doesNotContainKey("DisableCopyLocal");
        assertThat(settings.autoCommit()).isFalse();
        assertThat(settings.dialect().traits().has(Traits.Trait.LITERAL_VALUES)).isTrue();
    }

    @Test
    void aNetworkTimeoutStaysWithinTheDriversInteger() {
        Vendor.Timeouts timeouts = new Vendor.Timeouts(Duration.ZERO, Duration.ofDays(30));

        assertThat(new VerticaVendor()
                        .settings(AccountUrl.parse("vertica://h/db"), timeouts)
                        .properties())
                .containsEntry("NetworkTimeout", "2147483647");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            h/db?tlsmode=verify-full          | none, prefer, server, server-strict
            h/db?tlsmode=                     | tlsmode
            h/db?jdbc.tlsMode=server-strict   | verify-full
            h/db?ssl=true                     | no option 'ssl'
            h/db?autocommit=yes               | autocommit
            h/db?use_prepared_statements=2    | use_prepared_statements
            h/db?connection_load_balance=on   | connection_load_balance
            h/db?backup_server_node=          | backup_server_node
            h/db?backup_server_node=a,b:port  | backup_server_node
            h/db?backup_server_node=::1       | brackets
            h/db?backup_server_node=a/db      | backup_server_node
            h/db%3FTLSmode=disable            | '?'
            h:70000/db                        | port
            /db                               | no host
            """)
    void aMistakeIsRefusedWithoutThePassword(String rest, String advice) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Account("vertica://ann:secret@" + rest))
                .withMessageContaining(advice)
                .withMessageNotContaining("secret");
    }

    @Test
    void aJdbcUrlWithAModeThatTheDriverWouldIgnoreIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Account("jdbc:vertica://h:5433/db?user=ann&tlsmode=server-strict"))
                .withMessageContaining("verify-full");
        assertThat(new VerticaVendor()
                        .settings("jdbc:vertica://h:5433/db?TLSmode=Verify-Full&user=ann")
                        .jdbcUrl())
                .contains("Verify-Full");
    }
}
