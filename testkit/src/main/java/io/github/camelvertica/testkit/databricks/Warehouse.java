package io.github.camelvertica.testkit.databricks;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What runs the statements that a {@link StatementApi} receives. */
public interface Warehouse {

    /** @param schema where unqualified names are */
    Session open(String schema) throws SQLException;

    interface Session extends AutoCloseable {

        /** @throws SQLException with the SQLSTATE that Databricks would give */
        Result run(String sql) throws SQLException;

        /** Stops what is running, from another thread. */
        void cancel() throws SQLException;

        @Override
        void close() throws SQLException;
    }

    /** @param type as Databricks writes it, such as {@code DECIMAL(6,2)} */
    record Column(String name, String type) {}

    /** Rows in either of the API's formats. */
    sealed interface Result {
        List<Column> columns();
    }

    record TextRows(List<Column> columns, List<List<@Nullable String>> rows) implements Result {

        public static TextRows ofOne(String column, String type, Object value) {
            return new TextRows(List.of(new Column(column, type)), List.of(List.of(value.toString())));
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record ArrowRows(List<Column> columns, int count, byte[] stream) implements Result {}
}
