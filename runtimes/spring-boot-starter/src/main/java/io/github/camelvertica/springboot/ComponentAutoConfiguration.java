package io.github.camelvertica.springboot;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.step.VerticaComponent;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.camel.spi.ComponentCustomizer;
import org.apache.camel.support.PropertyBindingSupport;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

/** Binds {@code camel.component.<scheme>.*}, which Camel on Spring Boot leaves to each component's starter. */
@AutoConfiguration
public class ComponentAutoConfiguration {
    @Bean
    ComponentCustomizer verticaComponentCustomizer(ApplicationContext spring) {
        return (scheme, component) -> {
            if (component instanceof VerticaComponent ours) {
                defaultToAccount(ours, spring);
                bind(scheme, ours, Binder.get(spring.getEnvironment()));
            }
        };
    }

    private static void defaultToAccount(VerticaComponent component, ApplicationContext spring) {
        if (component.getOptions().getDataSource() == null
                && spring.getBeanNamesForType(AccountProperties.class).length > 0
                && spring.isTypeMatch(AccountAutoConfiguration.BEAN, Account.class)) {
            component.getOptions().setDataSource(spring.getBean(AccountAutoConfiguration.BEAN, Account.class));
        }
    }

    private static void bind(String scheme, VerticaComponent component, Binder binder) {
        Map<String, String> given = binder.bind(
                        ConfigurationPropertyName.adapt("camel.component." + scheme, '.'),
                        Bindable.mapOf(String.class, String.class))
                .orElseGet(Map::of);
        // The first spelling of an option comes from the source that ranks highest, such as the environment.
        Map<String, Object> options = new LinkedHashMap<>();
        given.forEach(
                (name, value) -> options.putIfAbsent(name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT), value));
        PropertyBindingSupport.build()
                .withConfigurer(component.getComponentPropertyConfigurer())
                .withIgnoreCase(true)
                .withMandatory(true)
                .bind(component.getCamelContext(), component, options);
    }
}
