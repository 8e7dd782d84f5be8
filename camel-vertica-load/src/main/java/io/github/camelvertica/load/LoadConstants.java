package io.github.camelvertica.load;

import io.github.camelvertica.camel.VerticaConstants;
import org.apache.camel.spi.Metadata;

/** The headers that a load sets. */
public final class LoadConstants {
    @Metadata(description = "The greatest incrementalKey that was loaded, if any was.", javaType = "Object")
    public static final String MAX_INCREMENTAL_KEY = "CamelVerticaMaxIncrementalKey";

    @Metadata(description = "The number of documents that were loaded.", javaType = "int")
    public static final String UPDATE_COUNT = VerticaConstants.UPDATE_COUNT;

    private LoadConstants() {}
}
