package io.github.camelvertica.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import io.github.camelvertica.lookup.LookupComponent;
import java.io.IOException;
import java.net.URL;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

class StarterTest {
    private static final String ACCOUNT = "camel.vertica.account.url=jdbc:duckdb:";
    private static final String BOOTS_OWN = "spring.datasource.url=jdbc:duckdb:";

    @EnableAutoConfiguration
    static class Application {}

    @Test
    void bindsTheOptionsOfEachComponent() {
        try (var spring = application(
                        ACCOUNT,
                        "camel.component.vertica-lookup.cache-enabled=false",
                        "camel.component.vertica-select.retries=3",
                        "camel.component.vertica-select.retryInterval=250ms",
                        "camel.component.vertica-select.query-timeout=2m")
                .run()) {
            CommonOptions options = select(spring).getOptions();
            assertThat(options.getRetries()).isEqualTo(3);
            assertThat(options.getRetryInterval()).isEqualTo(Duration.ofMillis(250));
            assertThat(options.getQueryTimeout()).isEqualTo(Duration.ofMinutes(2));
            LookupComponent lookup =
                    spring.getBean(CamelContext.class).getComponent("vertica-lookup", LookupComponent.class);
            assertThat(lookup.isCacheEnabled()).isFalse();
            assertThat(lookup.getOptions().getRetries()).isZero();
        }
    }

    @Test
    void theEnvironmentOutranksProperties() {
        StandardEnvironment environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment
                .getPropertySources()
                .replace(
                        name,
                        new SystemEnvironmentPropertySource(
                                name, Map.of("CAMEL_COMPONENT_VERTICASELECT_RETRYINTERVAL", "7s")));
        try (var spring = application(ACCOUNT, "camel.component.vertica-select.retry-interval=1s")
                .environment(environment)
                .run()) {
            assertThat(select(spring).getOptions().getRetryInterval()).isEqualTo(Duration.ofSeconds(7));
        }
    }

    @Test
    void refusesAMisspeltOption() {
        assertThatThrownBy(() -> {
                    try (var spring = application(ACCOUNT, "camel.component.vertica-select.retrys=3")
                            .run()) {
                        select(spring);
                    }
                })
                .hasStackTraceContaining("retrys");
        assertThatThrownBy(application(ACCOUNT, "camel.vertica.account.pasword=x")::run)
                .hasStackTraceContaining("camel.vertica.account.pasword");
    }

    @Test
    void aLoneAccountIsTheApplicationsDataSourceAndClosesWithIt() throws Exception {
        Account account;
        try (var spring = application(ACCOUNT, "camel.vertica.account.maximum-pool-size=3")
                .run()) {
            account = spring.getBean(Account.class);
            assertThat(account.unwrap(HikariDataSource.class).getMaximumPoolSize())
                    .isEqualTo(3);
            assertThat(select(spring).dataSource()).isSameAs(account);
            assertThat(transacted(spring)).isSameAs(account);
        }
        assertThatThrownBy(account::getConnection).hasMessageContaining("closed");
    }

    @Test
    void withoutAnAccountTheEndpointsUseBootsDataSource() {
        try (var spring = application(BOOTS_OWN).run()) {
            assertThat(select(spring).dataSource())
                    .isInstanceOf(HikariDataSource.class)
                    .isSameAs(transacted(spring));
        }
    }

    @Test
    void anAccountDoesNotReplaceTheApplicationsOwnDatabase() {
        try (var spring = application(ACCOUNT, BOOTS_OWN, "camel.component.sql-execute.data-source=#dataSource")
                .run()) {
            assertThat(transacted(spring)).isInstanceOf(HikariDataSource.class);
            assertThat(select(spring).dataSource()).isInstanceOf(Account.class);
            assertThat(endpoint(spring, "sql-execute:own?sql=SELECT 1").dataSource())
                    .isSameAs(transacted(spring));
            assertThat(endpoint(spring, "sql-execute:other?sql=SELECT 1&dataSource=#account")
                            .dataSource())
                    .isInstanceOf(Account.class);
        }
    }

    @Test
    void aBadUrlFailsWithoutItsPassword() {
        assertThatThrownBy(application("camel.vertica.account.url=vertica://me:hunter2@127.0.0.1/db?tls=1")::run)
                .hasStackTraceContaining("tls")
                .satisfies(
                        failure -> assertThat(Throwables.getStackTrace(failure)).doesNotContain("hunter2"));
    }

    @Test
    void describesEveryPropertyToIdes() throws IOException {
        Map<String, JsonNode> described = new HashMap<>();
        for (URL url : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            try (var in = url.openStream()) {
                new ObjectMapper()
                        .readTree(in)
                        .path("properties")
                        .forEach(property -> described.put(property.path("name").asText(), property));
            }
        }

        assertThat(described.keySet())
                .contains(
                        "camel.component.vertica-select.query-timeout",
                        "camel.component.vertica-lookup.cache-enabled",
                        "camel.component.sql-execute.data-source",
                        "camel.component.vertica-load.retries")
                .filteredOn(name -> name.startsWith(AccountProperties.PREFIX))
                .hasSameSizeAs(AccountProperties.class.getRecordComponents());
        assertThat(described
                        .get("camel.component.vertica-load.retries")
                        .path("type")
                        .asText())
                .isEqualTo("java.lang.Integer");
    }

    private static SpringApplicationBuilder application(String... properties) {
        return new SpringApplicationBuilder(Application.class)
                .web(WebApplicationType.NONE)
                // No file of properties is read, even where an example shares the class path.
                .properties(
                        "spring.config.name=none",
                        "spring.main.banner-mode=off",
                        "spring.datasource.driver-class-name=org.duckdb.DuckDBDriver")
                .properties(properties);
    }

    private static VerticaEndpoint select(ConfigurableApplicationContext spring) {
        return endpoint(spring, "vertica-select:t");
    }

    private static VerticaEndpoint endpoint(ConfigurableApplicationContext spring, String uri) {
        return spring.getBean(CamelContext.class).getEndpoint(uri, VerticaEndpoint.class);
    }

    private static DataSource transacted(ConfigurableApplicationContext spring) {
        return spring.getBean(DataSourceTransactionManager.class).getDataSource();
    }
}
