package io.github.camelvertica.camel;

import java.time.Duration;
import javax.sql.DataSource;
import org.apache.camel.component.jdbc.ConnectionStrategy;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of every endpoint. A component has them too, as the defaults of its endpoints. */
@UriParams
public class CommonOptions implements Cloneable {
    @UriParam(description = "The Account or other DataSource. By default, the registry's only one.")
    private @Nullable DataSource dataSource;

    @UriParam(
            description = "Names the step in errors, logs and Vertica's query label. By default, the endpoint's path.")
    private @Nullable String label;

    @UriParam(
            defaultValue = "0",
            description = "How often to try again after a transient failure, on a fresh connection.")
    private int retries;

    @UriParam(defaultValue = "1s", javaType = "java.time.Duration", description = "The pause before each retry.")
    private Duration retryInterval = Duration.ofSeconds(1);

    @UriParam(
            javaType = "java.time.Duration",
            description = "A statement that runs for longer is cancelled on the server.")
    private @Nullable Duration queryTimeout;

    @UriParam(
            description = "If true, each statement commits alone. If false, the step is one transaction, which it"
                    + " commits. By default, a single statement follows the account and several are one transaction.")
    private @Nullable Boolean autoCommit;

    @UriParam(
            defaultValue = "ExecuteOnly",
            description = "ValidateAndExecute checks the SQL against the database when the route starts. Disabled opens"
                    + " no connection, and stops each exchange at this step.")
    private ExecutionMode executionMode = ExecutionMode.ExecuteOnly;

    @UriParam(
            defaultValue = "false",
            description = "Whether a placeholder that has no value is NULL, and not an error.")
    private boolean missingAsNull;

    @UriParam(
            label = "advanced",
            description = "How to get the connection of a surrounding transaction. Spring and JTA need none.")
    private @Nullable ConnectionStrategy connectionStrategy;

    @UriParam(
            label = "advanced",
            description =
                    "Whether every caller sees the same data through the DataSource, so that rows may be cached and"
                            + " exchanges gathered. By default true for an Account, a known pool and a driver's own DataSource.")
    private @Nullable Boolean sharedDataSource;

    @UriParam(
            defaultValue = "false",
            description =
                    "Lets a consumer that does not wait go on while this step is pending, so that its messages form"
                            + " batches. Later steps then run on another thread, in order. A select ignores it.")
    private boolean pipelined;

    @UriParam(description = "Where each failed document is sent, so that the others go on.")
    private @Nullable String rejectUri;

    @UriParam(
            defaultValue = "json",
            description = "How a body of text is read: as JSON, or as CSV under a header line.")
    private InputFormat inputFormat = InputFormat.json;

    @UriParam(
            description =
                    "The character between the cells of CSV, or tab. By default, the one of comma, semicolon, tab and bar that the header has.")
    private @Nullable String csvSeparator;

    public CommonOptions copy() {
        try {
            return (CommonOptions) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public @Nullable DataSource getDataSource() {
        return dataSource;
    }

    public void setDataSource(@Nullable DataSource dataSource) {
        this.dataSource = dataSource;
    }

    public @Nullable String getLabel() {
        return label;
    }

    public void setLabel(@Nullable String label) {
        this.label = label;
    }

    public int getRetries() {
        return retries;
    }

    public void setRetries(int retries) {
        this.retries = retries;
    }

    public Duration getRetryInterval() {
        return retryInterval;
    }

    public void setRetryInterval(Duration retryInterval) {
        this.retryInterval = retryInterval;
    }

    public @Nullable Duration getQueryTimeout() {
        return queryTimeout;
    }

    public void setQueryTimeout(@Nullable Duration queryTimeout) {
        this.queryTimeout = queryTimeout;
    }

    public @Nullable Boolean getAutoCommit() {
        return autoCommit;
    }

    public void setAutoCommit(@Nullable Boolean autoCommit) {
        this.autoCommit = autoCommit;
    }

    public ExecutionMode getExecutionMode() {
        return executionMode;
    }

    public void setExecutionMode(ExecutionMode executionMode) {
        this.executionMode = executionMode;
    }

    public boolean isMissingAsNull() {
        return missingAsNull;
    }

    public void setMissingAsNull(boolean missingAsNull) {
        this.missingAsNull = missingAsNull;
    }

    public @Nullable ConnectionStrategy getConnectionStrategy() {
        return connectionStrategy;
    }

    public void setConnectionStrategy(@Nullable ConnectionStrategy connectionStrategy) {
        this.connectionStrategy = connectionStrategy;
    }

    public @Nullable Boolean getSharedDataSource() {
        return sharedDataSource;
    }

    public void setSharedDataSource(@Nullable Boolean sharedDataSource) {
        this.sharedDataSource = sharedDataSource;
    }

    public boolean isPipelined() {
        return pipelined;
    }

    public void setPipelined(boolean pipelined) {
        this.pipelined = pipelined;
    }

    public @Nullable String getRejectUri() {
        return rejectUri;
    }

    public void setRejectUri(@Nullable String rejectUri) {
        this.rejectUri = rejectUri;
    }

    public InputFormat getInputFormat() {
        return inputFormat;
    }

    public void setInputFormat(InputFormat inputFormat) {
        this.inputFormat = inputFormat;
    }

    public @Nullable String getCsvSeparator() {
        return csvSeparator;
    }

    public void setCsvSeparator(@Nullable String csvSeparator) {
        this.csvSeparator = csvSeparator;
    }
}
