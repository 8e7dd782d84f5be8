package io.github.camelvertica.internal.step;

import com.zaxxer.hikari.HikariPoolMXBean;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import javax.sql.DataSource;

/** The only class that refers to Micrometer, so that it is loaded only where Micrometer is. */
final class Meters {
    private static final String PREFIX = "camel.vertica.";

    private Meters() {}

    /** Shows a step's counters and its pool in every {@code MeterRegistry} of Camel's registry, until the result is run. */
    static Runnable register(VerticaEndpoint endpoint, String scheme, StepMetrics metrics) {
        List<Runnable> removals = new ArrayList<>();
        Tags tags = Tags.of("scheme", scheme, "step", endpoint.label());
        for (MeterRegistry meters : endpoint.getCamelContext().getRegistry().findByType(MeterRegistry.class)) {
            List<Meter> own = new ArrayList<>();
            removals.add(() -> own.forEach(meters::remove));
            for (StepMetrics.Counter counter : StepMetrics.Counter.values()) {
                String name = PREFIX + counter.name().toLowerCase(Locale.ROOT).replace('_', '.');
                own.add(FunctionCounter.builder(name, metrics, counted -> counted.get(counter))
                        .description(counter.description())
                        .tags(tags)
                        .register(meters));
            }
            if (scheme.equals("vertica-select")) {
                own.add(Gauge.builder(PREFIX + "position.age", metrics, StepMetrics::positionAge)
                        .description("Seconds since the time up to which a consumer has delivered every committed row.")
                        .baseUnit("seconds")
                        .tags(tags)
                        .register(meters));
            }
            Map.<String, ToIntFunction<HikariPoolMXBean>>of(
                            "active", HikariPoolMXBean::getActiveConnections,
                            "idle", HikariPoolMXBean::getIdleConnections,
                            "pending", HikariPoolMXBean::getThreadsAwaitingConnection)
                    .forEach((name, figure) -> own.add(Gauge.builder(
                                    PREFIX + "pool." + name, endpoint.dataSource(), pool -> read(pool, metrics, figure))
                            .tags(tags)
                            .register(meters)));
        }
        return () -> removals.forEach(Runnable::run);
    }

    /** Not a number if the pool is not HikariCP's, or this step has not used it: asking might start it. */
    private static double read(DataSource dataSource, StepMetrics metrics, ToIntFunction<HikariPoolMXBean> figure) {
        try {
            HikariPoolMXBean pool = metrics.get(StepMetrics.Counter.QUERIES) > 0 ? Database.poolOf(dataSource) : null;
            return pool == null ? Double.NaN : figure.applyAsInt(pool);
        } catch (SQLException closed) {
            return Double.NaN;
        }
    }
}
