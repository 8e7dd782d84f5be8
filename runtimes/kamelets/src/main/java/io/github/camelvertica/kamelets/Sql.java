package io.github.camelvertica.kamelets;

import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelContextAware;
import org.jspecify.annotations.Nullable;

/**
 * Carries one SQL property of a Kamelet to its endpoint. In the endpoint's URI, Camel would make a plus and a space look
 * alike.
 */
public final class Sql implements Supplier<@Nullable String>, CamelContextAware {
    private @Nullable String text;
    private @Nullable CamelContext context;

    @Override
    public void setCamelContext(CamelContext context) {
        this.context = context;
        DistinctUses.check(context);
    }

    @Override
    public @Nullable CamelContext getCamelContext() {
        return context;
    }

    public void setText(@Nullable String text) {
        this.text = text;
    }

    /** Null if the property was not given. */
    @Override
    public @Nullable String get() {
        return text;
    }
}
