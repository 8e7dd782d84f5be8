package io.github.camelvertica.springboot;

import io.github.camelvertica.account.Account;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings of the application's {@link Account}. They are not bound to the account itself, because Spring Boot
 * prints a value that a setter refuses, and the URL may hold a password.
 */
@ConfigurationProperties(prefix = AccountProperties.PREFIX, ignoreUnknownFields = false)
record AccountProperties(
        String url,
        @Nullable String username,
        @Nullable String password,
        @Nullable Integer maximumPoolSize,
        @Nullable Duration connectionTimeout,
        @Nullable Duration networkTimeout,
        @Nullable Duration idleTimeout) {
    static final String PREFIX = "camel.vertica.account";

    Account toAccount() {
        Account account = new Account(url);
        Optional.ofNullable(username).ifPresent(account::setUsername);
        Optional.ofNullable(password).ifPresent(account::setPassword);
        Optional.ofNullable(maximumPoolSize).ifPresent(account::setMaximumPoolSize);
        Optional.ofNullable(connectionTimeout).ifPresent(account::setConnectionTimeout);
        Optional.ofNullable(networkTimeout).ifPresent(account::setNetworkTimeout);
        Optional.ofNullable(idleTimeout).ifPresent(account::setIdleTimeout);
        return account;
    }

    @Override
    public String toString() {
        return PREFIX;
    }
}
