package io.github.camelvertica.load;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.step.CheckpointOptions;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.step.VerticaEndpoint;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadOperation;
import io.github.camelvertica.load.internal.Strategy;
import io.github.camelvertica.load.internal.apply.Window;
import io.github.camelvertica.load.internal.input.DeleteWhen;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.Category;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Load documents into a table of Vertica, Redshift, Databricks, PostgreSQL or DuckDB, all or nothing. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "vertica-load",
        title = "Vertica Load",
        syntax = "vertica-load:table",
        producerOnly = true,
        category = Category.DATABASE,
        headersClass = LoadConstants.class)
public class LoadEndpoint extends VerticaEndpoint {
    private static final Pattern COMMA_OUTSIDE_QUOTES = Pattern.compile(",(?=(?:[^\"]*+\"[^\"]*+\")*+[^\"]*+$)");

    @UriPath(description = "The table, as table or schema.table.")
    @Metadata(required = true)
    private String table;

    @UriParam(
            enums = "append,replace,merge,delete+insert,deleteInsert",
            description = "Whether the rows are added, replace all others, are merged by primaryKey, or replace a"
                    + " window of incrementalKey.")
    @Metadata(required = true)
    private @Nullable String strategy;

    @UriParam(description = "The columns that identify a row, with commas between them. A merge needs them.")
    private @Nullable String primaryKey;

    @UriParam(description = "The column that orders the versions of a row, and gives the window and the watermark.")
    private @Nullable String incrementalKey;

    @UriParam(
            description =
                    "The first key that delete+insert deletes: a value or a :#header. By default, the least loaded.")
    private @Nullable String intervalStart;

    @UriParam(
            description =
                    "The last key that delete+insert deletes: a value or a :#header. By default, the greatest loaded.")
    private @Nullable String intervalEnd;

    @UriParam(
            description =
                    "When a merge deletes a document's row: a placeholder that is true, or one that equals a text in single quotes.")
    private @Nullable String deleteWhen;

    @UriParam(defaultValue = "false", description = "Whether a replace with no rows empties the table, or fails.")
    private boolean allowEmpty;

    @UriParam(defaultValue = "true", description = "Whether a missing schema and table are created.")
    private boolean createTable = true;

    @UriParam(
            defaultValue = "fail",
            description = "What a field with no column does: fail its document, add the column, or nothing.")
    private OnNewField onNewField = OnNewField.fail;

    @UriParam(
            description =
                    "More rejects than this fail the load. By default unlimited for append and merge, and otherwise 0.")
    private @Nullable Long maxRejects;

    @UriParam(description = "The options that fit fields to columns, and columns to fields.")
    private ColumnOptions fitting = new ColumnOptions();

    @UriParam(description = "The options of a position that commits with the rows.")
    private CheckpointOptions checkpointing = new CheckpointOptions();

    private @Nullable Load load;

    LoadEndpoint(String uri, LoadComponent component, String table) {
        super(uri, component);
        this.table = table;
    }

    @Override
    protected String path() {
        return table;
    }

    @Override
    protected void checkOptions() {
        Strategy chosen = Strategy.parse(strategy);
        boolean windowed = chosen == Strategy.DELETE_INSERT;
        require(chosen != Strategy.MERGE || primaryKey != null, "strategy=merge needs a primaryKey.");
        require(!windowed || incrementalKey != null, "strategy=delete+insert needs an incrementalKey.");
        require(
                windowed || (intervalStart == null && intervalEnd == null),
                "intervalStart and intervalEnd need strategy=delete+insert.");
        require(deleteWhen == null || chosen == Strategy.MERGE, "deleteWhen needs strategy=merge.");
        require(!allowEmpty || chosen == Strategy.REPLACE, "allowEmpty needs strategy=replace.");
        require(maxRejects == null || getOptions().getRejectUri() != null, "maxRejects needs a rejectUri.");
        require(maxRejects == null || maxRejects >= 0, "maxRejects cannot be negative.");
        require(
                !Boolean.TRUE.equals(getOptions().getAutoCommit()),
                "A load is all or nothing, so it cannot have autoCommit=true.");
        require(createTable || fitting.getTableOptions() == null, "tableOptions needs createTable=true.");
        require(
                createTable
                        || onNewField == OnNewField.add
                        || (fitting.getTypes().isEmpty() && !fitting.isInferTypes()),
                "type.NAME and inferTypes need createTable=true or onNewField=add.");
        DeleteWhen deletion = deleteWhen == null ? null : DeleteWhen.parse(deleteWhen);
        load = new Load(
                label(),
                TableName.parse(table),
                chosen,
                primaryKey == null
                        ? List.of()
                        : Stream.of(COMMA_OUTSIDE_QUOTES.split(primaryKey, -1))
                                .map(Name::parse)
                                .toList(),
                incrementalKey == null ? null : Name.parse(incrementalKey),
                Window.parse(intervalStart, intervalEnd, getOptions().isMissingAsNull()),
                deletion,
                allowEmpty,
                createTable,
                onNewField,
                Objects.requireNonNullElse(maxRejects, chosen.deletesRows() ? 0 : Long.MAX_VALUE),
                fitting.forFields(getOptions().isMissingAsNull())
                        .reading(deletion == null ? null : deletion.placeholder(), checkpointPlaceholders()),
                fitting.forSchema(this::ddl));
    }

    /** A part of a statement that takes no values. */
    private SqlSource ddl(String option, String text) {
        SqlSource source = requireNonNull(sql(option, text));
        source.checkWithAnyDialect(lexicon ->
                require(!source.clause(lexicon).has(Token.Type.PLACEHOLDER), option + " cannot have a placeholder."));
        return source;
    }

    @Override
    protected Operation operation(Step step) {
        return new LoadOperation(step, requireNonNull(load));
    }

    public String getTable() {
        return table;
    }

    public void setTable(String table) {
        this.table = table;
    }

    public @Nullable String getStrategy() {
        return strategy;
    }

    public void setStrategy(@Nullable String strategy) {
        this.strategy = strategy;
    }

    public @Nullable String getPrimaryKey() {
        return primaryKey;
    }

    public void setPrimaryKey(@Nullable String primaryKey) {
        this.primaryKey = primaryKey;
    }

    public @Nullable String getIncrementalKey() {
        return incrementalKey;
    }

    public void setIncrementalKey(@Nullable String incrementalKey) {
        this.incrementalKey = incrementalKey;
    }

    public @Nullable String getIntervalStart() {
        return intervalStart;
    }

    public void setIntervalStart(@Nullable String intervalStart) {
        this.intervalStart = intervalStart;
    }

    public @Nullable String getIntervalEnd() {
        return intervalEnd;
    }

    public void setIntervalEnd(@Nullable String intervalEnd) {
        this.intervalEnd = intervalEnd;
    }

    public @Nullable String getDeleteWhen() {
        return deleteWhen;
    }

    public void setDeleteWhen(@Nullable String deleteWhen) {
        this.deleteWhen = deleteWhen;
    }

    public boolean isAllowEmpty() {
        return allowEmpty;
    }

    public void setAllowEmpty(boolean allowEmpty) {
        this.allowEmpty = allowEmpty;
    }

    public boolean isCreateTable() {
        return createTable;
    }

    public void setCreateTable(boolean createTable) {
        this.createTable = createTable;
    }

    public OnNewField getOnNewField() {
        return onNewField;
    }

    public void setOnNewField(OnNewField onNewField) {
        this.onNewField = onNewField;
    }

    public @Nullable Long getMaxRejects() {
        return maxRejects;
    }

    public void setMaxRejects(@Nullable Long maxRejects) {
        this.maxRejects = maxRejects;
    }

    @Override
    protected CheckpointOptions checkpointOptions() {
        return checkpointing;
    }

    public CheckpointOptions getCheckpointing() {
        return checkpointing;
    }

    public void setCheckpointing(CheckpointOptions checkpointing) {
        this.checkpointing = checkpointing;
    }

    public ColumnOptions getFitting() {
        return fitting;
    }

    public void setFitting(ColumnOptions fitting) {
        this.fitting = fitting;
    }
}
