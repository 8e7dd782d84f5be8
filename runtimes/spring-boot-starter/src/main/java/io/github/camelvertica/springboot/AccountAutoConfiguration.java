package io.github.camelvertica.springboot;

import io.github.camelvertica.account.Account;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.AnyNestedCondition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/** Makes the bean {@code account} from {@code camel.vertica.account.*}. */
@AutoConfiguration(
        beforeName = {
            // Its name in Spring Boot 3, and in 4.
            "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
            "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration"
        })
@ConditionalOnProperty(prefix = AccountProperties.PREFIX, name = "url")
@EnableConfigurationProperties(AccountProperties.class)
public class AccountAutoConfiguration {
    static final String BEAN = "account";

    /** As the only database it is the application's DataSource, which Boot's transaction manager takes. */
    @Bean(BEAN)
    @ConditionalOnMissingBean(name = BEAN)
    Account onlyAccount(AccountProperties properties) {
        return properties.toAccount();
    }

    /** Spring reads a nested configuration first, so where this applies, the bean above is left out. */
    @Configuration(proxyBeanMethods = false)
    @Conditional(HasOwnDatabase.class)
    static class BesideAnotherDatabase {
        /** Hidden from injection by type, or Boot would make no DataSource and JPA would write to the warehouse. */
        @Bean(name = BEAN, defaultCandidate = false)
        Account secondAccount(AccountProperties properties) {
            return properties.toAccount();
        }
    }

    static class HasOwnDatabase extends AnyNestedCondition {
        HasOwnDatabase() {
            super(ConfigurationPhase.REGISTER_BEAN);
        }

        @ConditionalOnProperty("spring.datasource.url")
        interface InProperties {}

        @ConditionalOnProperty("spring.datasource.jndi-name")
        interface InJndi {}

        @ConditionalOnBean(DataSource.class)
        interface AsBean {}
    }
}
