package io.github.camelvertica.internal.step;

import io.github.camelvertica.account.Account;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;

/** The accounts that Camel Main made from {@code camel.beans.*}. It closes none, and nobody else holds them. */
final class DeclaredAccounts {
    private DeclaredAccounts() {}

    /** An account that the application bound itself is left out, since it may outlive this context. */
    static List<Account> of(CamelContext context) {
        return context.getRegistry().findByTypeWithName(Account.class).entrySet().stream()
                .filter(bean -> context.getPropertiesComponent()
                        .resolveProperty("camel.beans." + bean.getKey())
                        .filter(declaration -> declaration.startsWith("#class:"))
                        .isPresent())
                .map(Map.Entry::getValue)
                .toList();
    }
}
