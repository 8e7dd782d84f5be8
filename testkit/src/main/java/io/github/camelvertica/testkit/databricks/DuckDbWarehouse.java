package io.github.camelvertica.testkit.databricks;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB with Databricks' quoting, and just enough of its statements for a select, an INSERT and an append. It is for
 * tests of the driver and the protocol, and shows nothing of Databricks' SQL.
 */
final class DuckDbWarehouse implements Warehouse {

    private static final String URL =
            "jdbc:duckdb::memory:databricks;jdbc_pin_db=true;autoinstall_known_extensions=false";
    private static final String DESCRIBE = "DESCRIBE QUERY ";
    private static final String SHOW_CREATE = "SHOW CREATE TABLE ";
    private static final Map<String, String> TYPES = Map.of("VARCHAR", "STRING", "INTEGER", "INT", "\"NULL\"", "VOID");

    @Override
    public Session open(String schema) throws SQLException {
        Connection connection = DriverManager.getConnection(URL);
        connection.setSchema(schema.equals("default") ? "main" : schema);
        return new DuckDbSession(connection);
    }

    private static final class DuckDbSession implements Session {

        private final Connection connection;
        private volatile @Nullable Statement latest;

        DuckDbSession(Connection connection) {
            this.connection = connection;
        }

        @Override
        public Result run(String given) throws SQLException {
            String sql = DatabricksSql.withStandardQuotes(given);
            try {
                if (sql.startsWith(DESCRIBE)) {
                    return new TextRows(
                            List.of(new Column("col_name", "STRING"), new Column("data_type", "STRING")),
                            columnsOf(sql.substring(DESCRIBE.length())).stream()
                                    .map(column -> List.<@Nullable String>of(column.name(), column.type()))
                                    .toList());
                } else if (sql.startsWith(SHOW_CREATE)) {
                    return TextRows.ofOne(
                            "createtab_stmt",
                            "STRING",
                            columnsOf("FROM " + sql.substring(SHOW_CREATE.length())).stream()
                                    .map(column -> "`" + column.name() + "` " + column.type())
                                    .collect(joining(", ", "CREATE TABLE t (", ")")));
                }
                return execute(
                        sql.startsWith("CREATE TABLE")
                                ? sql.replaceFirst("(?s) (USING DELTA|TBLPROPERTIES).*", "")
                                : sql);
            } catch (SQLException e) {
                String message = String.valueOf(e.getMessage());
                throw new SQLException(message, message.contains("Catalog Error") ? "42P01" : "42000", e);
            }
        }

        private List<Column> columnsOf(String query) throws SQLException {
            try (PreparedStatement statement = connection.prepareStatement(query)) {
                return columnsOf(statement.getMetaData());
            }
        }

        private static List<Column> columnsOf(ResultSetMetaData described) throws SQLException {
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                String type = described.getColumnTypeName(i);
                columns.add(new Column(described.getColumnLabel(i), TYPES.getOrDefault(type, type)));
            }
            return columns;
        }

        private Result execute(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                latest = statement;
                if (!statement.execute(sql)) {
                    return TextRows.ofOne("num_affected_rows", "BIGINT", Math.max(0, statement.getUpdateCount()));
                }
                ResultSet results = statement.getResultSet();
                List<Column> columns = columnsOf(results.getMetaData());
                List<List<@Nullable String>> rows = new ArrayList<>();
                while (results.next()) {
                    List<@Nullable String> row = new ArrayList<>();
                    for (int i = 1; i <= columns.size(); i++) {
                        row.add(results.getString(i));
                    }
                    rows.add(row);
                }
                return new TextRows(columns, rows);
            }
        }

        @Override
        public void cancel() throws SQLException {
            Statement running = latest;
            if (running != null) {
                running.cancel();
            }
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }
}
