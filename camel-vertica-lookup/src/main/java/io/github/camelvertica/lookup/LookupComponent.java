package io.github.camelvertica.lookup;

import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import java.util.Map;
import java.util.Set;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.util.PropertiesHelper;

/** The {@code vertica-lookup} scheme. */
@Component("vertica-lookup")
public class LookupComponent extends VerticaComponent {
    @Metadata(defaultValue = "true", description = "Whether endpoints with cache=default keep their answers.")
    private boolean cacheEnabled = true;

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
}
