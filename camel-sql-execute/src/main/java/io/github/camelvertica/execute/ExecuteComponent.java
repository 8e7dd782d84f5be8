package io.github.camelvertica.execute;

import io.github.camelvertica.internal.step.VerticaComponent;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import java.util.Map;
import java.util.Set;
import org.apache.camel.spi.annotations.Component;

/** The {@code sql-execute} scheme. */
@Component("sql-execute")
public class ExecuteComponent extends VerticaComponent {
    @Override
    protected VerticaEndpoint newEndpoint(String uri, String path, Map<String, Object> parameters) {
        return new ExecuteEndpoint(uri, this, path);
    }

    @Override
    protected Set<String> sqlOptions() {
        return Set.of("sql");
    }
}
