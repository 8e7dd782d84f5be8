package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.MergeMode;
import io.github.camelvertica.document.OnEmpty;
import io.github.camelvertica.document.OutputFormat;
import java.util.Objects;
import org.apache.camel.component.jdbc.JdbcOutputType;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** An endpoint that gives the rows of a query as a list, one document or a stream. */
public abstract class QueryEndpoint extends MergingEndpoint {
    @UriParam(
            defaultValue = "SelectList",
            description =
                    "SelectList gives a list of documents, SelectOne one document, and StreamList an iterator. A consumer streams by default.")
    private @Nullable JdbcOutputType outputType;

    @UriParam(description = "With StreamList: iterate over lists of this many documents.")
    private @Nullable Integer chunkSize;

    @UriParam(
            description = "What no rows give: the original document, an empty result, or a failure. By default empty"
                    + " for a StreamList and with mergeMode=none, and otherwise original.")
    private @Nullable OnEmpty onEmpty;

    @UriParam(
            description =
                    "Writes the rows as CSV or JSON Lines. The result is an InputStream in UTF-8, in constant memory.")
    private @Nullable OutputFormat outputFormat;

    protected QueryEndpoint(String uri, VerticaComponent component) {
        super(uri, component);
    }

    public final boolean streams() {
        return outputType == JdbcOutputType.StreamList || outputFormat != null;
    }

    /** @throws IllegalArgumentException if the options contradict each other */
    public final ResultShape shape() {
        return shape(false);
    }

    /** The same, for an endpoint that may give a stream where {@code outputType} is not set. */
    protected final ResultShape shape(boolean streamsByDefault) {
        boolean streams = streams() || (streamsByDefault && outputType == null);
        if (outputFormat != null) {
            checkFormat();
        }
        require(chunkSize == null || streams, "chunkSize needs outputType=StreamList.");
        require(chunkSize == null || chunkSize > 0, "chunkSize must be at least 1.");
        require(getInto() == null || !streams, "A stream cannot go into a field. Use outputHeader, or SelectList.");
        return new ResultShape(
                outputType == JdbcOutputType.SelectOne,
                streams,
                Objects.requireNonNullElse(chunkSize, 0),
                onEmpty,
                merge(streams ? MergeMode.none : MergeMode.flat),
                mapping(),
                outputFormat);
    }

    private void checkFormat() {
        require(
                outputType != JdbcOutputType.SelectOne
                        && chunkSize == null
                        && getInto() == null
                        && getOutputClass() == null,
                "outputFormat gives one stream of text, so it takes no SelectOne, chunkSize, into or outputClass.");
        require(
                outputFormat != OutputFormat.csv
                        || ((getMergeMode() == null || getMergeMode() == MergeMode.none)
                                && onEmpty != OnEmpty.original
                                && !isParseJson()),
                "CSV has the query's columns as they are, so it takes no mergeMode, onEmpty=original or parseJson. Use outputFormat=jsonl.");
    }

    public JdbcOutputType getOutputType() {
        return Objects.requireNonNullElse(outputType, JdbcOutputType.SelectList);
    }

    public void setOutputType(JdbcOutputType outputType) {
        this.outputType = outputType;
    }

    public @Nullable Integer getChunkSize() {
        return chunkSize;
    }

    public void setChunkSize(@Nullable Integer chunkSize) {
        this.chunkSize = chunkSize;
    }

    public @Nullable OnEmpty getOnEmpty() {
        return onEmpty;
    }

    public void setOnEmpty(@Nullable OnEmpty onEmpty) {
        this.onEmpty = onEmpty;
    }

    public @Nullable OutputFormat getOutputFormat() {
        return outputFormat;
    }

    public void setOutputFormat(@Nullable OutputFormat outputFormat) {
        this.outputFormat = outputFormat;
    }
}
