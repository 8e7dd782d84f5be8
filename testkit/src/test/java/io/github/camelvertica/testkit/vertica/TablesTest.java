package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TablesTest extends StandInTestBase {
    @Test
    void namesIgnoreCaseAndKeepTheirSpelling() throws SQLException {
        String longName = "Long".repeat(32);
        run("CREATE TABLE \"Orders\" (\"Order\"\"Id\" INT, Total INT, " + longName
                + " INT) ORDER BY Total UNSEGMENTED ALL NODES");
        run("CREATE TABLE twin LIKE \"ORDERS\" INCLUDING PROJECTIONS");

        try (PreparedStatement select = connection.prepareStatement("SELECT *, \"TOTAL\" AS \"myAlias\" FROM twin")) {
            List<String> labels = new ArrayList<>();
            for (int i = 1; i <= select.getMetaData().getColumnCount(); i++) {
                labels.add(select.getMetaData().getColumnLabel(i));
            }
            assertThat(labels).containsExactly("Order\"Id", "Total", longName, "myAlias");
        }
    }

    @Test
    void keysAreEnforcedOnlyWhenEnabled() throws SQLException {
        run(
                "CREATE TABLE loose (a INT, b INT UNIQUE, CONSTRAINT pk PRIMARY KEY (a))",
                "INSERT INTO loose VALUES (1, 1), (1, 1)");
        run(
                "CREATE TABLE strict (a INT PRIMARY KEY ENABLED, b INT)",
                "ALTER TABLE strict ADD CONSTRAINT u UNIQUE (b) ENABLED");

        assertThat(db.value("SELECT COUNT(*) FROM loose")).isEqualTo(2L);
        assertFails("22004", 2501, () -> run("INSERT INTO loose VALUES (NULL, 1)"));
        assertFails("23505", 6745, () -> run("INSERT INTO strict VALUES (1, 1), (1, 2)"));
        assertFails("23505", 6745, () -> run("INSERT INTO strict VALUES (1, 1), (2, 1)"));
    }

    @Test
    void columnsCanBeAddedWidenedAndDropped() throws SQLException {
        run("CREATE TABLE t (n INT, s VARCHAR(1))", "ALTER TABLE t ADD COLUMN b LONG VARCHAR DEFAULT 'b'");
        run(
                "ALTER TABLE t ALTER COLUMN s SET DATA TYPE VARCHAR(3)",
                "ALTER TABLE t DROP COLUMN n",
                "INSERT INTO t (s) VALUES ('abc')");

        assertThat(db.rows("SELECT * FROM t")).containsExactly(List.of("abc", "b"));
    }

    @Test
    void mergeCountsItsRowsAndRefusesDuplicateMatches() throws SQLException {
        String merge =
                "MERGE /*+LABEL('m')*/ INTO t USING s ON t.k <=> s.k WHEN MATCHED THEN UPDATE SET v = s.v WHEN NOT MATCHED THEN INSERT (k, v) VALUES (s.k, s.v)";
        run("CREATE TABLE t (k INT, v VARCHAR)", "CREATE TABLE s LIKE t");
        run("INSERT INTO t VALUES (1, 'old')", "INSERT INTO s VALUES (1, 'new'), (2, 'added')");

        try (Statement statement = connection.createStatement()) {
            assertThat(statement.executeUpdate(merge)).isEqualTo(2);
        }
        assertThat(db.column("SELECT v FROM t ORDER BY k")).containsExactly("new", "added");
        run("INSERT INTO s VALUES (1, 'again')");
        assertFails("23505", 3147, () -> run(merge));
    }

    @Test
    void severalTablesAreRenamedOrNoneAndViewsFollowTheName() throws SQLException {
        run("CREATE TABLE a AS SELECT 1 AS n", "CREATE TABLE b AS SELECT 2 AS n", "CREATE VIEW v AS SELECT n FROM a");

        assertFails("42V01", 4566, () -> run("ALTER TABLE a, missing RENAME TO c, a"));
        assertThat(db.value("SELECT n FROM a")).isEqualTo(1L);
        run("ALTER TABLE " + db.schema() + ".a, b RENAME TO \"Former\", a");

        assertThat(db.rows("SELECT a.n, v.n, former.n FROM a, v, former")).containsExactly(List.of(2L, 2L, 1L));
    }

    @Test
    void theCatalogListsSchemasTablesViewsAndColumns() throws SQLException {
        String schema = db.schema();
        String here = " WHERE table_schema = '" + schema + "'";
        run(
                "CREATE TABLE Orders (Id INT NOT NULL, note VARCHAR(9), price NUMERIC(8,2))",
                "CREATE VIEW v AS SELECT 1 AS n");

        assertThat(strings(connection.getMetaData().getSchemas(), "TABLE_SCHEM"))
                .contains(schema, "public")
                .doesNotContain("pg_catalog", "stand_in");
        assertThat(strings(connection.getMetaData().getTables(null, schema, "%", null), "TABLE_NAME"))
                .containsExactly("Orders", "v");
        assertThat(strings(connection.getMetaData().getTables(null, schema, "%", new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("v");
        assertThat(db.column("SELECT schema_name FROM v_catalog.schemata WHERE NOT is_system_schema"))
                .contains(schema);
        assertThat(db.column("SELECT table_name FROM v_catalog.tables" + here)).containsExactly("Orders");
        assertThat(db.column("SELECT table_name FROM v_catalog.views" + here)).containsExactly("v");
        assertThat(db.rows("SELECT column_name, data_type, is_nullable FROM v_catalog.columns" + here
                        + " ORDER BY ordinal_position"))
                .containsExactly(
                        List.of("Id", "int", false),
                        List.of("note", "varchar(9)", true),
                        List.of("price", "numeric(8,2)", true));
    }
}
