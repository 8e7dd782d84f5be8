package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckHelper;
import org.apache.camel.health.WritableHealthCheckRepository;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnDatabase(Engine.POSTGRESQL)
class OperationsTest extends ObservedContract {
    private static final String LOOKUP =
            "vertica-lookup:people?keys=id&outputValue=name&label=who&rejectUri=direct:dead";

    @Override
    String accountUrl() throws IOException {
        return throughProxy();
    }

    @BeforeEach
    void people() throws Exception {
        createPeople();
        routes(route -> route.from("direct:in").routeId("in").to(LOOKUP + "&retries=1&retryInterval=1ms"));
    }

    @Test
    void metricsCountWhatTheStepsDid() {
        assertThat(meters.get("camel.vertica.pool.active").gauge().value())
                .as("before any use")
                .isNaN();
        spy.beforeStatement(Spy.once("", sql -> proxy.cut()));

        request("direct:in", json("[{id: 1}, {id: 2}, {id: 9}]"));
        request("direct:in", json("{id: 2}"));
        request("vertica-load:people?strategy=append", json("[{id: 5}, {id: 6}]"));

        assertThat(Stream.of("queries", "retries", "rejects", "lookup.batches", "lookup.keys", "cache.hits"))
                .map(name -> meters.get("camel.vertica." + name)
                        .tag("step", "who")
                        .functionCounter()
                        .count())
                .containsExactly(2.0, 1.0, 1.0, 1.0, 3.0, 1.0);
        assertThat(meters.get("camel.vertica.rows.loaded")
                        .tag("scheme", "vertica-load")
                        .functionCounter()
                        .count())
                .isEqualTo(2);
        assertThat(meters.get("camel.vertica.pool.idle")
                        .tag("step", "who")
                        .gauge()
                        .value())
                .isPositive();
        assertThat(meters.getMeters().stream()
                        .flatMap(meter -> meter.getId().getTags().stream())
                        .map(tag -> tag.getValue()))
                .containsOnly("vertica-lookup", "vertica-load", "who", "people");
    }

    @Test
    void aStoppedStepsMetersAreRemoved() throws Exception {
        assertThat(meters.find("camel.vertica.queries").meters()).hasSize(1);

        context.getRouteController().stopRoute("in");

        assertThat(meters.getMeters()).isEmpty();
    }

    @Test
    void jmxShowsTheCountersAndClearsTheCache() throws Exception {
        MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
        ObjectName step = jmx.queryNames(
                        new ObjectName("org.apache.camel:type=producers,*"),
                        javax.management.Query.eq(
                                javax.management.Query.attr("Label"), javax.management.Query.value("who")))
                .iterator()
                .next();
        request("direct:in", json("{id: 1}"));
        db.execute("UPDATE people SET name = 'Anna'");
        assertThat(request("direct:in", json("{id: 1}"))).isEqualTo("Ann");

        jmx.invoke(step, "clearCache", null, null);

        assertThat(request("direct:in", json("{id: 1}"))).isEqualTo("Anna");
        assertThat(jmx.getAttribute(step, "Label")).isEqualTo("who");
        assertThat(jmx.getAttribute(step, "Queries")).isEqualTo(2L);
        assertThat(jmx.getAttribute(step, "CacheHits")).isEqualTo(1L);
    }

    @Test
    void readinessFollowsTheLastStatementAndSendsNone() throws Exception {
        WritableHealthCheckRepository producers =
                HealthCheckHelper.getHealthCheckRepository(context, "producers", WritableHealthCheckRepository.class);
        producers.setEnabled(true);
        HealthCheck check = producers.getCheck("producer:vertica-lookup:who").orElseThrow();
        assertThat(check.callReadiness().getState()).isEqualTo(HealthCheck.State.UP);
        assertThat(spy.connections()).isZero();

        proxy.down(true);
        failure("direct:in", json("{id: 1}"));
        assertThat(check.callReadiness().getState()).isEqualTo(HealthCheck.State.DOWN);
        assertThat(check.callLiveness().getState()).isEqualTo(HealthCheck.State.UP);

        proxy.down(false);
        request("direct:in", json("{id: 1}"));
        assertThat(check.callReadiness().getState()).isEqualTo(HealthCheck.State.UP);

        context.getRouteController().stopRoute("in");
        assertThat(producers.stream()).isEmpty();
    }
}
