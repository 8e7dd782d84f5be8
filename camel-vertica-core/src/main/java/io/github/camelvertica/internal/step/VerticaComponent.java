package io.github.camelvertica.internal.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.account.Account;
import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.camel.ExecutionMode;
import io.github.camelvertica.camel.InputFormat;
import io.github.camelvertica.internal.jdbc.StepMetrics;
import io.github.camelvertica.internal.uri.InlineSql;
import io.github.camelvertica.internal.uri.SqlOption;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.camel.Endpoint;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.apache.camel.spi.Metadata;
import org.apache.camel.support.HealthCheckComponent;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** What the components share: default options, and keeping inline SQL as it was written. */
public abstract class VerticaComponent extends HealthCheckComponent {
    private final Map<String, Observation> observations = new HashMap<>();
    private final Cache<Object, Object> shared =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    @Metadata(description = "The defaults of this component's endpoints.")
    private CommonOptions options = new CommonOptions();

    private List<Account> declaredAccounts = List.of();
    private @Nullable StepThreads threads;
    private @Nullable ProducerTemplate sender;

    /** A new endpoint for a URI's path, which is decoded. */
    protected abstract VerticaEndpoint newEndpoint(String uri, String path, Map<String, Object> parameters);

    /** The options whose values are SQL. */
    protected abstract Set<String> sqlOptions();

    @Override
    protected final Endpoint createEndpoint(String uri, String path, Map<String, Object> parameters) {
        InlineSql inline = new InlineSql(getCamelContext(), uri, sqlOptions());
        Map<String, SqlOption> sql = inline.take(parameters);
        String decodedPath =
                URLDecoder.decode(path.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
        if (decodedPath.isBlank() || decodedPath.equals(getDefaultName())) {
            throw new IllegalArgumentException("The URI names nothing between its ':' and its '?'.");
        }
        VerticaEndpoint endpoint = newEndpoint(uri, decodedPath, parameters);
        endpoint.prepare(options.copy(), sql, inline.mayCollide());
        return endpoint;
    }

    /** Otherwise Camel would decode {@code +} and {@code %} in SQL. */
    @Override
    public final boolean useRawUri() {
        return true;
    }

    /** Camel would evaluate {@code $simple{...}} inside {@code RAW(...)}, so {@link InlineSql} unwraps it. */
    @Override
    protected final boolean resolveRawParameterValues() {
        return false;
    }

    /**
     * State that all endpoints with an equal key use, for as long as one of them holds it. Camel makes a new endpoint
     * for each use of a URI that is not a singleton, and each would otherwise start cold.
     */
    public final <T> T shared(Object key, Class<T> type, Supplier<T> create) {
        return type.cast(shared.get(key, unused -> create.get()));
    }

    /** What the running steps with this label have done. */
    public final synchronized StepMetrics metrics(String label) {
        Observation observation = observations.get(label);
        return observation == null ? new StepMetrics() : observation.metrics();
    }

    final synchronized Observation observe(VerticaEndpoint endpoint, String role) {
        Observation observation = observations.computeIfAbsent(
                endpoint.label(),
                unused -> new Observation(endpoint, role.equals("producer") && isHealthCheckProducerEnabled()));
        observation.addStep();
        return observation;
    }

    final synchronized void release(Observation observation) {
        if (observation.removeStep()) {
            observations.remove(observation.label());
        }
    }

    final synchronized StepThreads threads() {
        if (threads == null) {
            threads = new StepThreads(this);
        }
        return threads;
    }

    /** Sends rejects. It is the component's, so that a write which outlives its step can still send them. */
    final synchronized ProducerTemplate sender() {
        if (sender == null) {
            sender = getCamelContext().createProducerTemplate();
        }
        return sender;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        declaredAccounts = DeclaredAccounts.of(getCamelContext());
    }

    /** Camel shuts its components down after its routes have finished. */
    @Override
    protected void doShutdown() throws Exception {
        if (getCamelContext().isStopping()) {
            declaredAccounts.forEach(Account::close);
        }
        super.doShutdown();
    }

    @Override
    protected void doStop() throws Exception {
        shared.invalidateAll();
        ProducerTemplate stopped;
        synchronized (this) {
            if (threads != null) {
                threads.stop();
            }
            stopped = sender;
            threads = null;
            sender = null;
        }
        ServiceHelper.stopService(stopped);
        super.doStop();
    }

    public CommonOptions getOptions() {
        return options;
    }

    public void setOptions(CommonOptions options) {
        this.options = options;
    }

    // The same options as plain properties, for Java, Spring XML and Blueprint.

    public void setDataSource(@Nullable DataSource dataSource) {
        options.setDataSource(dataSource);
    }

    public void setLabel(@Nullable String label) {
        options.setLabel(label);
    }

    public void setRetries(int retries) {
        options.setRetries(retries);
    }

    public void setRetryInterval(Duration retryInterval) {
        options.setRetryInterval(retryInterval);
    }

    public void setQueryTimeout(@Nullable Duration queryTimeout) {
        options.setQueryTimeout(queryTimeout);
    }

    public void setAutoCommit(@Nullable Boolean autoCommit) {
        options.setAutoCommit(autoCommit);
    }

    public void setExecutionMode(ExecutionMode executionMode) {
        options.setExecutionMode(executionMode);
    }

    public void setMissingAsNull(boolean missingAsNull) {
        options.setMissingAsNull(missingAsNull);
    }

    public void setConnectionStrategy(@Nullable ConnectionStrategy connectionStrategy) {
        options.setConnectionStrategy(connectionStrategy);
    }

    public void setSharedDataSource(@Nullable Boolean sharedDataSource) {
        options.setSharedDataSource(sharedDataSource);
    }

    public void setPipelined(boolean pipelined) {
        options.setPipelined(pipelined);
    }

    public void setRejectUri(@Nullable String rejectUri) {
        options.setRejectUri(rejectUri);
    }

    public void setInputFormat(InputFormat inputFormat) {
        options.setInputFormat(inputFormat);
    }

    public void setCsvSeparator(@Nullable String csvSeparator) {
        options.setCsvSeparator(csvSeparator);
    }
}
