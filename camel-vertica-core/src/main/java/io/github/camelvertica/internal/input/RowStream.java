package io.github.camelvertica.internal.input;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.internal.value.Columns;
import java.io.Closeable;
import java.util.Iterator;

/** A body that is the rows of a query, read as they are asked for. Each element is a row, or a list of rows. */
public interface RowStream extends Iterator<Object>, Closeable {
    /** The query's columns, which are known even if it has no rows. */
    Columns columns();

    /**
     * Gives the elements to a reader that needs them all. Any other reader then gets an exception.
     *
     * @throws DocumentException if another has taken some
     */
    Iterator<Object> takeWhole();

    @Override
    void close();
}
