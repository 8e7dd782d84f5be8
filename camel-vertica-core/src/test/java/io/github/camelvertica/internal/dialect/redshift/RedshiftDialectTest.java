package io.github.camelvertica.internal.dialect.redshift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.amazon.redshift.jdbc.SslMode;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.Vendor;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedshiftDialectTest {
    private static final Dialect DIALECT = new RedshiftVendor().dialect();

    private static DriverSettings settings(String url) {
        return new RedshiftVendor()
                .settings(AccountUrl.parse(url), new Vendor.Timeouts(Duration.ofSeconds(30), Duration.ofHours(1)));
    }

    @ParameterizedTest
    @CsvSource({"'', VERIFY_FULL", "?sslmode=verify-ca, VERIFY_CA", "?sslmode=disable, DISABLE"})
    void theDriverChecksTheHostNameUnlessItIsToldNotTo(String options, SslMode mode) throws SQLException {
        DriverSettings settings = settings("redshift://ann:secret@cluster/dev" + options);
        Properties properties = new Properties();
        properties.putAll(settings.properties());

        assertThat(SslMode.of(new com.amazon.redshift.util.RedshiftProperties(properties, null)))
                .isEqualTo(mode);
        assertThat(settings.jdbcUrl()).isEqualTo("jdbc:redshift://cluster:5439/dev");
        assertThat(settings.properties()).containsEntry("fetchRingBufferSize", "8M");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/dev;ssl=false", "/dev%3Fssl=false", "/dev?sslmode=prefer", "/dev?ssl=false"})
    void aDoubtfulUrlIsRefused(String rest) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings("redshift://ann:secret@cluster" + rest))
                .withMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "XX000, ERROR: 1023 Detail: Serializable isolation violation on table - 1, CONFLICT",
        "XX000, ERROR: 1018 Detail: Relation does not exist, CONFLICT",
        "XX000, ERROR: could not complete because of conflict with concurrent transaction, CONFLICT",
        "XX000, ERROR: Invalid digit Value '1023', BAD_VALUE",
        "XX000, ERROR: Value too long for character type, BAD_VALUE",
        "XX000, ERROR: Cannot insert a NULL value into column id, NULL_REFUSED",
        "XX000, ERROR: 10230 is something else, OTHER",
        "08004, The server does not support SSL., UNTRUSTED",
        "08006, The hostname h could not be verified by hostnameverifier v., UNTRUSTED",
        "08006, An I/O error occurred while sending to the backend., CONNECTION_LOST",
        "42P01, ERROR: relation does not exist, UNKNOWN_TABLE",
        "25001, ERROR: ALTER TABLE APPEND cannot run inside a transaction block, NEEDS_AUTO_COMMIT"
    })
    void anInternalErrorIsKnownByItsMessage(String state, String message, ErrorKind kind) {
        assertThat(DIALECT.classify(new SQLException(message, state))).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"8.0.2, Redshift", "17.12, PostgreSQL", "18.0.1, PostgreSQL"})
    void aPostgresAccountGetsTheDialectOfItsServer(String version, String dialect) throws SQLException {
        DatabaseMetaData database = answering(
                DatabaseMetaData.class,
                Map.of("getDatabaseProductName", "PostgreSQL", "getDatabaseProductVersion", version));
        try (Account account = new Account("postgresql://ann@cluster:5439/dev")) {
            assertThat(Vendors.dialectOf(account, answering(Connection.class, Map.of("getMetaData", database)))
                            .name())
                    .isEqualTo(dialect);
        }
    }

    private static <T> T answering(Class<T> type, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                RedshiftDialectTest.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answers.get(method.getName())));
    }

    @Test
    void binaryValuesMayFillTheWholeOfAVarbyte() {
        SqlType binary = DIALECT.types().typeOf("varbyte", 0, 0);

        assertThat(DIALECT.tables().columnType(binary, 2_000_000)).isEqualTo("varbyte(2000000)");
        assertThat(DIALECT.tables().columnType(binary, Integer.MAX_VALUE)).isEqualTo("varbyte(16777216)");
        assertThat(DIALECT.types().castName(binary)).isEqualTo("varbyte(16777216)");
    }

    @Test
    void aKeyTableKeepsEveryDecimalAndSuperIsParsed() {
        BoundSql sql = new BoundSql(DIALECT)
                .typedValue(Value.convert(DIALECT.types().typeOf("numeric", 0, 0), "1.501"))
                .text(", ")
                .value(Value.convert(DIALECT.types().typeOf("super", 0, 0), Map.of("a", 1)));

        assertThat(sql.sql()).isEqualTo("CAST(? AS numeric(18, 3)), JSON_PARSE(?)");
    }
}
