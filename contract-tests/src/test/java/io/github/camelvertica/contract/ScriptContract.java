package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.testkit.Engine;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script does to its connection, to its own later statements, and to the caches of other steps. */
abstract class ScriptContract extends Contract {
    private static final String SQL = "sql-execute:step?sql=";

    private String temporary(String table) {
        return db.engine().isVertica()
                ? "CREATE LOCAL TEMPORARY TABLE " + table + " ON COMMIT PRESERVE ROWS"
                : "CREATE TEMPORARY TABLE " + table;
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&autoCommit=true"})
    void aTemporaryTableEndsWithItsScript(String options) throws SQLException {
        needs(Capability.TRANSACTIONS);
        assumeTrue(options.isEmpty() || db.engine() != Engine.PGBOUNCER, "Each statement may get another session");
        account.setMaximumPoolSize(1);
        db.execute("CREATE TABLE totals (n INT NOT NULL)");
        String script = SQL + temporary("totals (n INT NOT NULL)")
                + "; INSERT INTO totals VALUES ($n); SELECT n FROM totals&mergeMode=none" + options;

        assertJson(request(script, json("{n: 1}")), "[{n: 1}]");
        failure(script, json("{n: null}"));
        assertJson(request(script, json("{n: 2}")), "[{n: 2}]");
        request("vertica-load:totals?strategy=append", json("{n: 3}"));

        assertThat(db.column("SELECT n FROM totals")).containsExactly(3L);
    }

    @Test
    void eachOfManyDocumentsGetsATemporaryTableOfItsOwnAndALastingOneIsSpared() throws SQLException {
        assumeTrue(
                List.of(Engine.POSTGRESQL, Engine.PGBOUNCER, Engine.DUCKDB).contains(db.engine()),
                "Only closing the connection drops it");
        db.execute("CREATE TABLE totals (n INT)", "INSERT INTO totals VALUES (9)");
        String script = SQL + temporary("totals (n INT)") + "; INSERT INTO totals VALUES ($n); ";

        assertJson(request(script + "SELECT n FROM totals&mergeMode=none", numbered("n", 2)), "[{n: 0}, {n: 1}]");
        request(script + "DROP TABLE totals", numbered("n", 2));

        assertThat(db.column("SELECT n FROM totals")).containsExactly(9L);
    }

    @Test
    void aStatementAfterDdlTakesTheTypesOfNow() throws Exception {
        db.execute("CREATE TABLE model (code INT)");
        // The table is gone between runs, so no earlier step can have told the types apart.
        String script = SQL
                + "CREATE TABLE work AS SELECT * FROM model WHERE 1 = 0; INSERT INTO work VALUES ($code); INSERT INTO model SELECT * FROM work; DROP TABLE work";
        routes(route -> route.from("direct:in")
                .to(script.replace(
                        "CREATE TABLE work",
                        db.engine() == Engine.DUCKDB || db.engine() == Engine.POSTGRESQL
                                ? "CREATE TEMP TABLE work"
                                : "CREATE TABLE work")));
        request("direct:in", json("{code: '00501'}"));
        db.execute("DROP TABLE model", "CREATE TABLE model (code VARCHAR(9))");

        request("direct:in", json("{code: '00501'}"));

        assertThat(db.column("SELECT code FROM model")).containsExactly("00501");
    }

    @Test
    void aWriteClearsTheCacheOfItsTableAndOfNoOther() throws Exception {
        db.execute(
                "CREATE TABLE country (code VARCHAR(2), name VARCHAR(20))",
                "INSERT INTO country VALUES ('SE', 'Sweden')",
                "CREATE TABLE orders (country VARCHAR(2))");
        routes(route -> route.from("direct:name").to("vertica-lookup:country?keys=code&outputValue=name"));
        Object sweden = json("{code: 'SE'}");
        request("direct:name", sweden);
        request(
                SQL + "INSERT INTO orders (country) SELECT code FROM country; UPDATE orders SET country = $code",
                sweden);
        spy.takeStatements();

        assertThat(request("direct:name", sweden)).isEqualTo("Sweden");
        assertThat(spy.takeStatements()).isEmpty();

        request(SQL + "UPDATE country SET name = 'Sverige'", null);
        assertThat(request("direct:name", sweden)).isEqualTo("Sverige");
    }

    @Test
    void manyDocumentsNeverShareATemporaryTable() throws SQLException {
        needs(Capability.TRANSACTIONS);
        db.execute("CREATE TABLE t (id INT)");
        String script = SQL + temporary("IF NOT EXISTS s (id INT)")
                + "; INSERT INTO s VALUES ($id); INSERT INTO t SELECT * FROM s";

        Exception refusal = send(script, numbered("id", 3)).getException();
        if (refusal != null) {
            assertThat(dialect().sessions().dropTemporary("TABLE", "s")).isEmpty();
            assertThat(refusal).hasMessageContaining("DROP");
            request(script + "; DROP TABLE s", numbered("id", 3));
        }

        assertThat(db.column("SELECT id FROM t ORDER BY id")).containsExactly(0L, 1L, 2L);
    }
}
