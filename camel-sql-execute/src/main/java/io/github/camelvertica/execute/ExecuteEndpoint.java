package io.github.camelvertica.execute;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.camel.VerticaConstants;
import io.github.camelvertica.document.OutputFormat;
import io.github.camelvertica.execute.internal.ExecuteOperation;
import io.github.camelvertica.execute.internal.script.Script;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.step.CheckpointOptions;
import io.github.camelvertica.internal.step.Operation;
import io.github.camelvertica.internal.step.QueryEndpoint;
import io.github.camelvertica.internal.step.Step;
import io.github.camelvertica.internal.uri.SqlSource;
import java.util.Set;
import org.apache.camel.Category;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Run SQL statements on Vertica, Redshift, Databricks, PostgreSQL or DuckDB. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "sql-execute",
        title = "SQL Execute",
        syntax = "sql-execute:name",
        producerOnly = true,
        category = Category.DATABASE,
        headersClass = VerticaConstants.class)
public class ExecuteEndpoint extends QueryEndpoint {
    @UriPath(description = "A name for the step, which is its default label.")
    @Metadata(required = true)
    private String name;

    @UriParam(description = "One or more statements, separated by semicolons.")
    @Metadata(required = true, largeInput = true, inputLanguage = "sql", supportFileReference = true)
    private @Nullable String sql;

    @UriParam(
            defaultValue = "false",
            description = "Whether each output document gets a resultQuery field with the outcome of each statement.")
    private boolean useResultQuery;

    @UriParam(
            defaultValue = "continue",
            enums = "continue,cancel",
            description = "What a stop of the route does after its grace period: let the statements finish, or cancel"
                    + " reads and start nothing more.")
    private String queuedQueries = "continue";

    @UriParam(description = "The options of a position that commits with the rows.")
    private CheckpointOptions checkpointing = new CheckpointOptions();

    private @Nullable SqlSource source;

    ExecuteEndpoint(String uri, ExecuteComponent component, String name) {
        super(uri, component);
        this.name = name;
    }

    @Override
    protected String path() {
        return name;
    }

    @Override
    protected void checkOptions() {
        require(sql != null, "The statement goes in the sql option: sql-execute:name?sql=...");
        require(Set.of("continue", "cancel").contains(queuedQueries), "queuedQueries must be continue or cancel.");
        require(
                !useResultQuery || getOutputHeader() == null,
                "useResultQuery changes the body, which outputHeader leaves alone. Use into.");
        require(
                !useResultQuery || (getOutputClass() == null && getOutputFormat() != OutputFormat.csv),
                "useResultQuery adds a list to each document, for which outputClass and outputFormat=csv have no place.");
        shape();
        SqlSource script = requireNonNull(sql("sql", sql));
        // A route should not start with a mistake in it. Any other sender gets the failure on its exchange.
        if (!getCamelContext().isStarted()
                || getCamelContext().getRouteController().isStartingRoutes()) {
            SqlSource.checkWithAny(dialect -> Script.split(script, dialect)
                    .forEach(statement -> new SqlTemplate(statement).refuseCamelSqlSyntax()));
        }
        source = script;
    }

    @Override
    protected Operation operation(Step step) {
        return new ExecuteOperation(step, this, requireNonNull(source));
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public @Nullable String getSql() {
        return sql;
    }

    public void setSql(@Nullable String sql) {
        this.sql = sql;
    }

    public boolean isUseResultQuery() {
        return useResultQuery;
    }

    public void setUseResultQuery(boolean useResultQuery) {
        this.useResultQuery = useResultQuery;
    }

    public String getQueuedQueries() {
        return queuedQueries;
    }

    public void setQueuedQueries(String queuedQueries) {
        this.queuedQueries = queuedQueries;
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
}
