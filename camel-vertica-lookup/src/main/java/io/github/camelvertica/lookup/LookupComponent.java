package io.github.camelvertica.lookup;

import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import io.github.camelvertica.lookup.internal.cache.CacheBudget;
import java.util.Map;
import java.util.Set;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.util.PropertiesHelper;
import org.jspecify.annotations.Nullable;

/** The {@code vertica-lookup} scheme. */
@Component("vertica-lookup")
public class LookupComponent extends VerticaComponent {
    @Metadata(defaultValue = "true", description = "Whether endpoints with cache=default keep their answers.")
    private boolean cacheEnabled = true;

    @Metadata(
            description =
                    "The most bytes that the caches of all lookups keep together. By default, a tenth of the heap.")
    private long cacheMemory = Runtime.getRuntime().maxMemory() / 10;

    private @Nullable CacheBudget budget;

    @Override
    protected VerticaEndpoint newEndpoint(String uri, String path, Map<String, Object> parameters) {
        LookupEndpoint endpoint = new LookupEndpoint(uri, this, path);
        endpoint.setDefaults(PropertiesHelper.extractProperties(parameters, "default."));
        return endpoint;
    }

    @Override
    protected Set<String> sqlOptions() {
        return Set.of("keys", "where", "outputFields", "outputValue", "orderBy");
    }

    public boolean isCacheEnabled() {
        return cacheEnabled;
    }

    public void setCacheEnabled(boolean cacheEnabled) {
        this.cacheEnabled = cacheEnabled;
    }

    public long getCacheMemory() {
        return cacheMemory;
    }

    public void setCacheMemory(long cacheMemory) {
        this.cacheMemory = cacheMemory;
    }

    synchronized CacheBudget budget() {
        if (budget == null) {
            budget = new CacheBudget(cacheMemory);
        }
        return budget;
    }
}
