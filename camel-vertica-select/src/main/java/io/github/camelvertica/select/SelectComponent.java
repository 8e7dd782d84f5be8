package io.github.camelvertica.select;

import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import java.util.Map;
import java.util.Set;
import org.apache.camel.spi.annotations.Component;

/** The {@code vertica-select} scheme. */
@Component("vertica-select")
public class SelectComponent extends VerticaComponent {
    @Override
    protected VerticaEndpoint newEndpoint(String uri, String path, Map<String, Object> parameters) {
        return new SelectEndpoint(uri, this, path);
    }

    @Override
    protected Set<String> sqlOptions() {
        return Set.of("outputFields", "where", "orderBy");
    }
}
