package io.github.camelvertica.lookup;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.document.MergeMode;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.step.MergingEndpoint;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.SharedDataSources;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.lookup.internal.KeyResolver;
import io.github.camelvertica.lookup.internal.LookupOperation;
import io.github.camelvertica.lookup.internal.cache.CacheSettings;
import io.github.camelvertica.lookup.internal.cache.LookupCache;
import io.github.camelvertica.lookup.internal.cache.PreloadedTable;
import io.github.camelvertica.lookup.internal.cache.ResultCache;
import io.github.camelvertica.lookup.internal.plan.KeyColumn;
import io.github.camelvertica.lookup.internal.plan.Lookup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.camel.Category;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Enrich documents from a table of Vertica, Redshift, Databricks, PostgreSQL or DuckDB, in batches. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "vertica-lookup",
        title = "Vertica Lookup",
        syntax = "vertica-lookup:table",
        producerOnly = true,
        category = Category.DATABASE,
        headersClass = VerticaConstants.class)
public class LookupEndpoint extends MergingEndpoint {
    @UriPath(description = "The table or view, as table or schema.table.")
    @Metadata(required = true)
    private String table;

    @UriParam(
            description =
                    "Equalities of columns and placeholders, separated by commas. A column alone takes the field of its name.")
    private @Nullable String keys;

    @UriParam(description = "Any further condition, without the keyword.")
    @Metadata(largeInput = true, inputLanguage = "sql", supportFileReference = true)
    private @Nullable String where;

    @UriParam(defaultValue = "*", description = "The select list. Expressions and aliases work.")
    @Metadata(largeInput = true, inputLanguage = "sql", supportFileReference = true)
    private @Nullable String outputFields;

    @UriParam(description = "One column or expression, which may be an aggregate. The result is its value, not a row.")
    @Metadata(inputLanguage = "sql", supportFileReference = true)
    private @Nullable String outputValue;

    @UriParam(description = "The order of a document's matches, without the keywords.")
    @Metadata(inputLanguage = "sql", supportFileReference = true)
    private @Nullable String orderBy;

    @UriParam(defaultValue = "one", description = "Whether several matches are a failure, give the first, or give all.")
    private Matches matches = Matches.one;

    @UriParam(
            defaultValue = "fail",
            description = "Whether a document with no match fails, passes through or is dropped.")
    private OnMiss onMiss = OnMiss.fail;

    @UriParam(
            prefix = "default.",
            multiValue = true,
            description = "With onMiss=passThrough: the value of a field on a miss, as default.FIELD=value.")
    private Map<String, Object> defaults = Map.of();

    @UriParam(
            defaultValue = "default",
            enums = "always,never,default",
            description = "Whether answers are kept. The default follows the component's cacheEnabled.")
    private String cache = "default";

    @UriParam(
            defaultValue = "60s",
            javaType = "java.time.Duration",
            description = "How long a hit is kept, and how often a preloaded table is read again.")
    private Duration cacheTtl = Duration.ofMinutes(1);

    @UriParam(defaultValue = "0", javaType = "java.time.Duration", description = "How long a miss is kept.")
    private Duration missTtl = Duration.ZERO;

    @UriParam(defaultValue = "100000", description = "The most rows that are kept or preloaded.")
    private int cacheSize = 100_000;

    @UriParam(defaultValue = "false", description = "Whether to hold the whole table in memory. It takes keys alone.")
    private boolean preload;

    @UriParam(description = "The most keys in one query. By default, what suits the database.")
    private @Nullable Integer batchSize;

    @UriParam(
            defaultValue = "false",
            description =
                    "Whether to fetch the answers for a later lookup, and leave the body a list of the documents.")
    private boolean prefetch;

    private @Nullable Lookup lookup;

    LookupEndpoint(String uri, LookupComponent component, String table) {
        super(uri, component);
        this.table = table;
    }

    @Override
    protected String path() {
        return table;
    }

    @Override
    protected void checkOptions() {
        require(keys != null || where != null, "A lookup needs keys, where or both.");
        require(outputFields == null || outputValue == null, "Give outputFields or outputValue, not both.");
        require(
                outputValue == null || getMergeMode() == null,
                "outputValue gives no row to merge. Use into, not mergeMode.");
        require(matches != Matches.first || orderBy != null, "matches=first needs orderBy, to say which row is first.");
        require(defaults.isEmpty() || onMiss == OnMiss.passThrough, "default.FIELD needs onMiss=passThrough.");
        require(outputValue == null || defaults.size() <= 1, "outputValue has one value, so it takes one default.");
        require(batchSize == null || batchSize > 0, "batchSize must be at least 1.");
        require(Set.of("always", "never", "default").contains(cache), "cache must be always, never or default.");
        require(!cacheTtl.isNegative() && !missTtl.isNegative(), "cacheTtl and missTtl cannot be negative.");
        require(cacheSize > 0, "cacheSize must be at least 1. Use cache=never for none.");
        require(!preload || where == null, "preload takes keys alone. Put the condition in a view.");
        require(
                !preload || (!cache.equals("never") && cacheTtl.toMillis() > 0),
                "preload keeps rows, so it needs a cache and a cacheTtl.");
        merge(MergeMode.original);
        mapping();
        SqlSource keyList = sql("keys", keys);
        Lookup checked = new Lookup(
                TableName.parse(table),
                keyList == null ? List.of() : KeyColumn.parseAll(keyList),
                clause("where", where),
                requireNonNull(
                        outputValue == null
                                ? clause("outputFields", Objects.requireNonNullElse(outputFields, "*"))
                                : clause("outputValue", outputValue)),
                outputValue != null,
                clause("orderBy", orderBy),
                matches);
        checked.outputs().checkWithAnyDialect(lexicon -> checked.check(lexicon, preload));
        checked.check();
        lookup = checked;
    }

    @Override
    protected Operation operation(Step step) {
        require(
                !preload || isDataSourceShared(),
                "preload gives every caller the same rows. " + SharedDataSources.ADVICE);
        Lookup checked = requireNonNull(lookup);
        return new LookupOperation(
                new KeyResolver(step, this, checked, cacheOf(checked)), this, checked, merge(MergeMode.original));
    }

    /** The cache that all equal lookups with equal settings share. */
    private LookupCache cacheOf(Lookup checked) {
        LookupComponent component = (LookupComponent) getComponent();
        boolean enabled = cache.equals("default") ? component.isCacheEnabled() : cache.equals("always");
        CacheSettings settings = new CacheSettings(cacheTtl, missTtl, cacheSize, preload);
        return !enabled && !preload
                ? LookupCache.NONE
                : shared(
                        List.of(checked, settings),
                        LookupCache.class,
                        () -> preload
                                ? new PreloadedTable(settings, checked.matches(), component.budget())
                                : new ResultCache(settings, checked.matches(), component.budget()));
    }

    public String getTable() {
        return table;
    }

    public void setTable(String table) {
        this.table = table;
    }

    public @Nullable String getKeys() {
        return keys;
    }

    public void setKeys(@Nullable String keys) {
        this.keys = keys;
    }

    public @Nullable String getWhere() {
        return where;
    }

    public void setWhere(@Nullable String where) {
        this.where = where;
    }

    public @Nullable String getOutputFields() {
        return outputFields;
    }

    public void setOutputFields(@Nullable String outputFields) {
        this.outputFields = outputFields;
    }

    public @Nullable String getOutputValue() {
        return outputValue;
    }

    public void setOutputValue(@Nullable String outputValue) {
        this.outputValue = outputValue;
    }

    public @Nullable String getOrderBy() {
        return orderBy;
    }

    public void setOrderBy(@Nullable String orderBy) {
        this.orderBy = orderBy;
    }

    public Matches getMatches() {
        return matches;
    }

    public void setMatches(Matches matches) {
        this.matches = matches;
    }

    public OnMiss getOnMiss() {
        return onMiss;
    }

    public void setOnMiss(OnMiss onMiss) {
        this.onMiss = onMiss;
    }

    public Map<String, Object> getDefaults() {
        return defaults;
    }

    public void setDefaults(Map<String, Object> defaults) {
        this.defaults = defaults;
    }

    public String getCache() {
        return cache;
    }

    public void setCache(String cache) {
        this.cache = cache;
    }

    public Duration getCacheTtl() {
        return cacheTtl;
    }

    public void setCacheTtl(Duration cacheTtl) {
        this.cacheTtl = cacheTtl;
    }

    public Duration getMissTtl() {
        return missTtl;
    }

    public void setMissTtl(Duration missTtl) {
        this.missTtl = missTtl;
    }

    public int getCacheSize() {
        return cacheSize;
    }

    public void setCacheSize(int cacheSize) {
        this.cacheSize = cacheSize;
    }

    public boolean isPreload() {
        return preload;
    }

    public void setPreload(boolean preload) {
        this.preload = preload;
    }

    public @Nullable Integer getBatchSize() {
        return batchSize;
    }

    public void setBatchSize(@Nullable Integer batchSize) {
        this.batchSize = batchSize;
    }

    public boolean isPrefetch() {
        return prefetch;
    }

    public void setPrefetch(boolean prefetch) {
        this.prefetch = prefetch;
    }
}
