package io.github.camelvertica.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.camel.ErrorDocument;
import io.github.camelvertica.document.StepException;
import java.lang.management.ManagementFactory;
import java.net.URLEncoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.camel.Exchange;
import org.apache.camel.health.HealthCheckHelper;
import org.apache.camel.health.WritableHealthCheckRepository;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * Plants a password and a document's value. After each test, neither may be in any message, log entry, JMX attribute,
 * health check or meter. Only a driver's exception may quote the value, and nothing may quote the password.
 */
abstract class SecretsContract extends ObservedContract {
    static final String VALUE = "canary";
    static final String PASSWORD = "Hunter@Hunter/Hunter?Hunter=Hunter%;é #";
    static final String ENCODED_PASSWORD = URLEncoder.encode(PASSWORD, UTF_8).replace("+", "%20");
    private static final String PASSWORD_PIECE = "Hunter";

    private final List<String> shown = new ArrayList<>();
    private final List<String> saidByDrivers = new ArrayList<>();
    private CapturedLog log;

    @BeforeEach
    void listen() throws ReflectiveOperationException {
        log = new CapturedLog();
    }

    /** A route to the URI, with no error handler, since Camel's would log the driver's exception. */
    String routeTo(String uri) throws Exception {
        String from = "direct:" + UUID.randomUUID();
        routes(route -> route.from(from).errorHandler(route.noErrorHandler()).to(uri));
        return from;
    }

    /** Sends a body that must fail, and for this reason. */
    void fails(String route, Object body, String reason) {
        Exchange exchange = send(route, body);
        assertThat(exchange.getException()).as(reason).isNotNull();
        note(exchange);
        assertThat(exchange.getException()).hasMessageContaining(reason);
    }

    void note(Exchange failed) {
        note(failed.getException() == null ? caught(failed) : failed.getException());
        new ErrorDocument().process(failed);
        Map<?, ?> error = failed.getMessage().getBody(Map.class);
        shown.add(error.get("reason") + " " + error.get("resolution"));
    }

    void note(Throwable failure) {
        boolean drivers = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            drivers = !(cause instanceof StepException) && (drivers || cause instanceof SQLException);
            (drivers ? saidByDrivers : shown).add(cause.toString());
            Arrays.stream(cause.getSuppressed()).forEach(this::note);
        }
    }

    void note(String text) {
        shown.add(text);
    }

    @AfterEach
    void nothingHasLeaked() throws Exception {
        try (CapturedLog captured = log) {
            dead.forEach(this::note);
            noteJmx();
            noteHealth();
            assertThat(meters.getMeters())
                    .isNotEmpty()
                    .allSatisfy(
                            meter -> note(meter.getId() + " " + meter.getId().getDescription()));
            assertThat(captured.entries()).anyMatch(entry -> entry.contains(" DEBUG "));
            shown.addAll(captured.entries());
        }
        assertThat(shown).filteredOn(text -> text.contains(VALUE)).isEmpty();
        shown.addAll(saidByDrivers);
        assertThat(shown).filteredOn(text -> text.contains(PASSWORD_PIECE)).isEmpty();
    }

    private void noteJmx() throws Exception {
        MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
        for (String type : List.of("components", "endpoints", "producers", "processors", "routes")) {
            assertThat(jmx.queryNames(new ObjectName("org.apache.camel:type=" + type + ",*"), null))
                    .isNotEmpty()
                    .allSatisfy(name -> {
                        String[] attributes = Arrays.stream(
                                        jmx.getMBeanInfo(name).getAttributes())
                                .map(MBeanAttributeInfo::getName)
                                .toArray(String[]::new);
                        note(name + " " + jmx.getAttributes(name, attributes));
                    });
        }
    }

    private void noteHealth() {
        WritableHealthCheckRepository checks =
                HealthCheckHelper.getHealthCheckRepository(context, "producers", WritableHealthCheckRepository.class);
        checks.setEnabled(true);
        assertThat(checks.stream().map(check -> check.callReadiness()))
                .isNotEmpty()
                .allSatisfy(result -> note(result.getCheck().getId() + " " + result.getMessage() + result.getDetails()
                        + result.getError()));
    }
}
