package io.github.camelvertica.load;

import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import java.util.Map;
import java.util.Set;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.util.PropertiesHelper;

/** The {@code vertica-load} scheme. */
@Component("vertica-load")
public class LoadComponent extends VerticaComponent {
    @Override
    protected VerticaEndpoint newEndpoint(String uri, String path, Map<String, Object> parameters) {
        LoadEndpoint endpoint = new LoadEndpoint(uri, this, path);
        endpoint.getFitting().setColumns(PropertiesHelper.extractProperties(parameters, "column."));
        endpoint.getFitting().setPatterns(PropertiesHelper.extractProperties(parameters, "pattern."));
        endpoint.getFitting().setTypes(PropertiesHelper.extractProperties(parameters, "type."));
        return endpoint;
    }

    @Override
    protected Set<String> sqlOptions() {
        return Set.of("tableOptions");
    }
}
