package io.github.camelvertica.internal.step;

import io.github.camelvertica.document.MergeMode;
import io.github.camelvertica.internal.output.RowMapping;
import org.apache.camel.spi.UriParam;
import org.jspecify.annotations.Nullable;

/** An endpoint that merges what it reads with its input. */
public abstract class MergingEndpoint extends VerticaEndpoint {
    @UriParam(
            description = "How a row and the input document become one. By default original for a lookup, none for a"
                    + " StreamList, and otherwise flat.")
    private @Nullable MergeMode mergeMode;

    @UriParam(description = "Puts the unmerged result in this field of a copy of the input document.")
    private @Nullable String into;

    @UriParam(description = "Puts the unmerged result in this header, and leaves the body as it is.")
    private @Nullable String outputHeader;

    @UriParam(description = "The full name of a bean or record class. Each result is made one, by Jackson.")
    private @Nullable String outputClass;

    @UriParam(
            defaultValue = "false",
            description = "Whether a JSON column gives maps, lists and values, and not its text.")
    private boolean parseJson;

    protected MergingEndpoint(String uri, VerticaComponent component) {
        super(uri, component);
    }

    protected final Merge merge(MergeMode byDefault) {
        return new Merge(mergeMode, into, outputHeader, byDefault);
    }

    /** @throws IllegalArgumentException if there is no such class */
    public final RowMapping mapping() {
        Class<?> type = outputClass == null
                ? null
                : getCamelContext().getClassResolver().resolveClass(outputClass);
        require(
                outputClass == null || type != null,
                "outputClass names " + outputClass
                        + ", but there is no such class. Give its full name, with a $ before a nested one.");
        return new RowMapping(parseJson, type);
    }

    public @Nullable MergeMode getMergeMode() {
        return mergeMode;
    }

    public void setMergeMode(@Nullable MergeMode mergeMode) {
        this.mergeMode = mergeMode;
    }

    public @Nullable String getInto() {
        return into;
    }

    public void setInto(@Nullable String into) {
        this.into = into;
    }

    public @Nullable String getOutputHeader() {
        return outputHeader;
    }

    public void setOutputHeader(@Nullable String outputHeader) {
        this.outputHeader = outputHeader;
    }

    public @Nullable String getOutputClass() {
        return outputClass;
    }

    public void setOutputClass(@Nullable String outputClass) {
        this.outputClass = outputClass;
    }

    public boolean isParseJson() {
        return parseJson;
    }

    public void setParseJson(boolean parseJson) {
        this.parseJson = parseJson;
    }
}
