package io.github.camelvertica.internal.step;

import io.github.camelvertica.camel.CommonOptions;
import io.github.camelvertica.camel.InputFormat;
import io.github.camelvertica.internal.input.CsvFormat;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.uri.SqlOption;
import io.github.camelvertica.internal.uri.SqlSource;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.camel.PollingConsumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.InterceptSendToEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.support.ScheduledPollEndpoint;
import org.jspecify.annotations.Nullable;

/** What the endpoints share. Options are checked when the endpoint is initialised, without a connection. */
public abstract class VerticaEndpoint extends ScheduledPollEndpoint {
    /** The options of Camel's scheduled poll, which the binding would take even where nothing polls. */
    private static final Set<String> POLLING = Set.of(
            "startScheduler",
            "initialDelay",
            "delay",
            "timeUnit",
            "useFixedDelay",
            "pollStrategy",
            "runLoggingLevel",
            "sendEmptyMessageWhenIdle",
            "greedy",
            "scheduler",
            "schedulerProperties",
            "scheduledExecutorService",
            "backoffMultiplier",
            "backoffIdleThreshold",
            "backoffErrorThreshold",
            "repeatCount");

    @UriParam(description = "The options of every endpoint.")
    private CommonOptions options = new CommonOptions();

    private boolean singleton = true;
    private Set<String> given = Set.of();

    /** A {@code dataSource} that the registry lacks. It fails the step's start, which a test that mocks the step never asks for. */
    private @Nullable String unboundDataSource;

    private CheckpointOptions.@Nullable Parsed checkpoint;

    protected VerticaEndpoint(String uri, VerticaComponent component) {
        super(uri, component);
    }

    /** The URI's path. */
    protected abstract String path();

    /** Sets the SQL options directly, because Camel's binding would resolve a leading {@code #} itself. */
    final void prepare(CommonOptions defaults, Map<String, SqlOption> sql, boolean mayCollide) {
        options = defaults;
        singleton = !mayCollide;
        sql.forEach((name, option) -> getComponent()
                .getEndpointPropertyConfigurer()
                .configure(getComponent().getCamelContext(), this, name, option.value(), false));
    }

    @Override
    public final void configureProperties(Map<String, Object> parameters) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        parameters.keySet().forEach(name -> names.add(name.split("\\.", 2)[0]));
        given = names;
        if (parameters.get("dataSource") instanceof String reference
                && reference.matches("#(bean:)?[^:]+")
                && getCamelContext().getRegistry().lookupByName(reference.replaceFirst("#(bean:)?", "")) == null) {
            unboundDataSource = reference;
            parameters.remove("dataSource");
        }
        super.configureProperties(parameters);
    }

    /** Those of these options that the URI sets. */
    protected final List<String> given(Collection<String> names) {
        return names.stream().filter(given::contains).sorted().toList();
    }

    /** Refuses options that mean nothing in a step of a route. */
    protected final void refuseConsumerOptions(Collection<String> names) {
        List<String> found = given(names);
        require(found.isEmpty(), String.join(" and ", found) + " can be set only in from(\"vertica-select:...\").");
    }

    /** The options of a step that can store a position with its rows; null for any other. */
    protected @Nullable CheckpointOptions checkpointOptions() {
        return null;
    }

    final CheckpointOptions.@Nullable Parsed checkpoint() {
        return checkpoint;
    }

    /** The placeholders that the checkpoint reads from each document. They are known from {@link #checkOptions} on. */
    protected final List<Placeholder> checkpointPlaceholders() {
        return checkpoint == null || checkpoint.marks() == null
                ? List.of()
                : checkpoint.marks().placeholders();
    }

    /** Parses the endpoint's own options, and throws {@code IllegalArgumentException} if they contradict each other. */
    protected abstract void checkOptions();

    @Override
    protected final void doInit() throws Exception {
        super.doInit();
        require(options.getRetries() >= 0, "retries cannot be negative.");
        require(!options.getRetryInterval().isNegative(), "retryInterval cannot be negative.");
        Duration timeout = options.getQueryTimeout();
        require(timeout == null || timeout.toMillis() > 0, "queryTimeout must be at least 1ms. Leave it out for none.");
        require(
                CsvFormat.parse(options.getCsvSeparator()).separator() == null
                        || options.getInputFormat() == InputFormat.csv,
                "csvSeparator needs inputFormat=csv.");
        CheckpointOptions writing = checkpointOptions();
        checkpoint = writing == null ? null : writing.parse(options);
        checkOptions();
    }

    /** @throws IllegalArgumentException with this message, unless the condition holds */
    public static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** The SQL of an option, or null if it is not set. */
    protected final @Nullable SqlSource sql(String option, @Nullable String value) {
        return value == null ? null : new SqlOption(option, value).load(getCamelContext());
    }

    /** The same, for an option that is one clause of a statement. */
    protected final @Nullable SqlSource clause(String option, @Nullable String value) {
        SqlSource source = sql(option, value);
        if (source != null) {
            source.checkWithAnyDialect(lexicon -> new SqlTemplate(source.clause(lexicon)));
        }
        return source;
    }

    /** Checks what only a producer forbids, where the endpoint can be a consumer too. */
    protected void checkProducerOptions() {}

    /** What a producer does with each exchange. */
    protected abstract Operation operation(Step step);

    @Override
    public final Producer createProducer() {
        init();
        refuseConsumerOptions(POLLING);
        checkProducerOptions();
        return new StepProducer(this);
    }

    /** Whether every caller sees the same data through the data source. */
    public final boolean isDataSourceShared() {
        Boolean said = options.getSharedDataSource();
        boolean shared = said == null ? SharedDataSources.isKnown(dataSource()) : said;
        require(
                shared || !options.isPipelined(),
                "pipelined takes connections on other threads. " + SharedDataSources.ADVICE);
        return shared;
    }

    public final String label() {
        return Objects.requireNonNullElse(options.getLabel(), path());
    }

    /** The {@code dataSource} option, or else the registry's only one. */
    public final DataSource dataSource() {
        require(
                unboundDataSource == null,
                "dataSource refers to " + unboundDataSource + ", but there is no bean of that name.");
        DataSource chosen = options.getDataSource();
        return unproxied(chosen != null ? chosen : onlyDataSource("dataSource"));
    }

    /**
     * Steps find a Spring transaction themselves. During one on another database, Spring's proxy would give all of a
     * thread's steps one connection, on which a stream and the steps that it feeds would wait for each other.
     */
    public static DataSource unproxied(DataSource dataSource) {
        return CallerTransactions.HAS_SPRING ? SpringTransactions.behindTransactionProxy(dataSource) : dataSource;
    }

    /** Whether a test has mocked and skipped this endpoint, and so has given it no database. */
    final boolean isSkippedWithoutDataSource() {
        boolean lacking = unboundDataSource != null
                || (options.getDataSource() == null
                        && getCamelContext()
                                .getRegistry()
                                .findByType(DataSource.class)
                                .isEmpty());
        return lacking
                && getCamelContext().getEndpoints().stream()
                        .anyMatch(endpoint -> endpoint instanceof InterceptSendToEndpoint intercepted
                                && intercepted.isSkip()
                                && equals(intercepted.getOriginalEndpoint()));
    }

    /** @param option the one with which to choose among several */
    protected final DataSource onlyDataSource(String option) {
        Map<String, DataSource> found = getCamelContext().getRegistry().findByTypeWithName(DataSource.class);
        Set<DataSource> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        // By type alone, because the default DataSource of Quarkus has no name.
        distinct.addAll(getCamelContext().getRegistry().findByType(DataSource.class));
        require(!distinct.isEmpty(), "There is no DataSource. Bind an Account in the registry.");
        require(
                distinct.size() == 1,
                "There are several DataSources: " + new TreeSet<>(found.keySet()) + ". Choose one with " + option
                        + "=#name.");
        return distinct.iterator().next();
    }

    /** State that all endpoints of this component with an equal key and the same database use. */
    public final <T> T shared(Object key, Class<T> type, Supplier<T> create) {
        return ((VerticaComponent) getComponent())
                .shared(List.of(TableChanges.of(dataSource()), type, key), type, create);
    }

    /** False where Camel could hand this endpoint to a URI with other SQL. */
    @Override
    public final boolean isSingleton() {
        return singleton;
    }

    /** Camel starts a pooled producer only with its first message, and does not stop one that is in use. */
    @Override
    public final boolean isSingletonProducer() {
        return true;
    }

    @Override
    public org.apache.camel.Consumer createConsumer(Processor processor) throws Exception {
        throw new UnsupportedOperationException(
                "This endpoint cannot start a route. Use it in to(...), behind a timer.");
    }

    /** Camel's own would end the exchange, and so close its stream and move its position, before anything has read it. */
    @Override
    public final PollingConsumer createPollingConsumer() {
        throw new UnsupportedOperationException(
                "This endpoint cannot be polled on demand. Use it in to(...) or enrich(...).");
    }

    public CommonOptions getOptions() {
        return options;
    }

    public void setOptions(CommonOptions options) {
        this.options = options;
    }
}
