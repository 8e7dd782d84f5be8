package io.github.camelvertica.camel;

import org.apache.camel.component.jdbc.JdbcConstants;
import org.apache.camel.spi.Metadata;

/** The headers that the endpoints set. */
public final class VerticaConstants {
    @Metadata(description = "The number of rows that the query gave.", javaType = "int")
    public static final String ROW_COUNT = JdbcConstants.JDBC_ROW_COUNT;

    @Metadata(description = "The number of rows that the statements changed.", javaType = "int")
    public static final String UPDATE_COUNT = JdbcConstants.JDBC_UPDATE_COUNT;

    @Metadata(description = "The labels of the query's columns, in order.", javaType = "java.util.Set<String>")
    public static final String COLUMN_NAMES = JdbcConstants.JDBC_COLUMN_NAMES;

    @Metadata(description = "On a rejected document: its place among the many, from 0.", javaType = "long")
    public static final String DOCUMENT_INDEX = "CamelVerticaDocumentIndex";

    private VerticaConstants() {}
}
