package io.github.camelvertica.select;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.QueryEndpoint;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.select.internal.PollOperation;
import io.github.camelvertica.select.internal.RowCount;
import io.github.camelvertica.select.internal.Select;
import io.github.camelvertica.select.internal.SelectConsumer;
import io.github.camelvertica.select.internal.SelectOperation;
import io.github.camelvertica.select.internal.SortOrder;
import io.github.camelvertica.select.internal.follow.Following;
import java.time.Duration;
import java.util.List;
import org.apache.camel.Category;
import org.apache.camel.Processor;
import org.apache.camel.component.jdbc.JdbcOutputType;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Select rows from a table of Vertica, Redshift, Databricks, PostgreSQL or DuckDB. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "vertica-select",
        title = "Vertica Select",
        syntax = "vertica-select:table",
        category = Category.DATABASE,
        headersClass = VerticaConstants.class)
public class SelectEndpoint extends QueryEndpoint {
    @UriPath(description = "The table or view, as table or schema.table.")
    @Metadata(required = true)
    private String table;

    @UriParam(defaultValue = "*", description = "The select list. Expressions and aliases work.")
    @Metadata(largeInput = true, inputLanguage = "sql", supportFileReference = true)
    private String outputFields = "*";

    @UriParam(description = "The condition, without the keyword.")
    @Metadata(largeInput = true, inputLanguage = "sql", supportFileReference = true)
    private @Nullable String where;

    @UriParam(description = "The order, without the keywords, or one placeholder whose value names output columns.")
    @Metadata(inputLanguage = "sql", supportFileReference = true)
    private @Nullable String orderBy;

    @UriParam(description = "The most rows for each document: a number or a placeholder.")
    private @Nullable String limit;

    @UriParam(defaultValue = "0", description = "How many rows to skip: a number or a placeholder.")
    private @Nullable String offset;

    @UriParam(
            label = "consumer,scheduler",
            defaultValue = "60000",
            javaType = "java.time.Duration",
            description =
                    "The time from the end of one poll to the next. It is a minute, since each poll keeps a billed warehouse awake.")
    private long delay;

    @UriParam(description = "The options with which a consumer follows its table.")
    private FollowOptions following = new FollowOptions();

    private @Nullable Select select;

    SelectEndpoint(String uri, SelectComponent component, String table) {
        super(uri, component);
        this.table = table;
        setDelay(Duration.ofMinutes(1).toMillis());
    }

    @Override
    protected String path() {
        return table;
    }

    @Override
    protected void checkOptions() {
        SortOrder sortOrder = SortOrder.parse(sql("orderBy", orderBy));
        select = new Select(
                TableName.parse(table),
                requireNonNull(clause("outputFields", outputFields)),
                clause("where", where),
                sortOrder == null ? clause("orderBy", orderBy) : null,
                sortOrder,
                RowCount.parse("limit", limit),
                RowCount.parse("offset", offset),
                getOutputType() == JdbcOutputType.SelectOne);
        select.check();
    }

    @Override
    protected void checkProducerOptions() {
        refuseConsumerOptions(FollowOptions.NAMES);
        shape();
    }

    @Override
    public org.apache.camel.Consumer createConsumer(Processor processor) throws Exception {
        init();
        Select query = requireNonNull(select);
        List<String> needInput =
                given(List.of("mergeMode", "into", "outputHeader", "onEmpty", "rejectUri", "pipelined"));
        require(
                needInput.isEmpty(),
                "A consumer has no input document, so it takes no " + String.join(" or ", needInput) + ".");
        Following follow = following.parse(() -> onlyDataSource("checkpointStore"));
        PollOperation.check(query, follow != null);
        SelectConsumer consumer = new SelectConsumer(this, processor, query, shape(true), follow);
        configureConsumer(consumer);
        return consumer;
    }

    @Override
    protected Operation operation(Step step) {
        return new SelectOperation(this, requireNonNull(select));
    }

    public String getTable() {
        return table;
    }

    public void setTable(String table) {
        this.table = table;
    }

    public String getOutputFields() {
        return outputFields;
    }

    public void setOutputFields(String outputFields) {
        this.outputFields = outputFields;
    }

    public @Nullable String getWhere() {
        return where;
    }

    public void setWhere(@Nullable String where) {
        this.where = where;
    }

    public @Nullable String getOrderBy() {
        return orderBy;
    }

    public void setOrderBy(@Nullable String orderBy) {
        this.orderBy = orderBy;
    }

    public @Nullable String getLimit() {
        return limit;
    }

    public void setLimit(@Nullable String limit) {
        this.limit = limit;
    }

    public @Nullable String getOffset() {
        return offset;
    }

    public void setOffset(@Nullable String offset) {
        this.offset = offset;
    }

    @Override
    public void setDelay(long delay) {
        super.setDelay(delay);
        this.delay = delay;
    }

    @Override
    public long getDelay() {
        return delay;
    }

    public FollowOptions getFollowing() {
        return following;
    }

    public void setFollowing(FollowOptions following) {
        this.following = following;
    }
}
