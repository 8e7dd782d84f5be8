package io.github.camelvertica.load;

import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import java.util.Map;
import java.util.Set;
import org.apache.camel.spi.annotations.Component;

/** The {@code vertica-load} scheme. */
@Component("vertica-load")
public class LoadComponent extends VerticaComponent {
    @Override
    protected VerticaEndpoint newEndpoint(String uri, String path, Map<String, Object> parameters) {
        return new LoadEndpoint(uri, this, path);
    }

    @Override
    protected Set<String> sqlOptions() {
        return Set.of();
    }
}
