package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load of PostgreSQL changes the rows that it says and no others, whatever views, triggers and keys lie between. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresLoadReachTest extends LoadingContract {
    private static final String MERGE = "t?strategy=merge&primaryKey=id";

    private void createTrigger(String events, String body) throws SQLException {
        db.execute(
                "CREATE FUNCTION judge() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " + body + " END $$",
                "CREATE TRIGGER judge BEFORE " + events + " ON t FOR EACH ROW EXECUTE FUNCTION judge()");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE base (id INT PRIMARY KEY); CREATE VIEW middle AS TABLE base; CREATE VIEW t AS TABLE middle;"
                        + " CREATE TABLE other (id INT REFERENCES base ON DELETE CASCADE)",
                "CREATE TABLE t (id INT PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF t DEFAULT;"
                        + " CREATE TABLE other (id INT REFERENCES part ON DELETE SET NULL)",
                "CREATE TABLE whole (id INT PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE t PARTITION OF whole DEFAULT;"
                        + " CREATE TABLE other (id INT REFERENCES whole ON DELETE CASCADE)",
                "CREATE TABLE t (id INT); CREATE TABLE other () INHERITS (t)"
            })
    void aDeleteThatWouldReachAnotherTableIsRefused(String tables) throws SQLException {
        db.execute(tables, "INSERT INTO t VALUES (1)", "INSERT INTO other VALUES (1)");

        for (String strategy : List.of("replace", "deleteInsert&incrementalKey=id")) {
            assertThat(loadFailure("t?strategy=" + strategy, "{id: 1}")).hasMessageContaining("rows of other");
        }
        assertJson(rowsOf("other"), "[{id: 1}]");
    }

    @Test
    void aTableThatRefersToItselfIsRefusedOnlyAWindowThatOtherRowsReferTo() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, parent INT REFERENCES t ON DELETE CASCADE)",
                "INSERT INTO t VALUES (1, NULL), (2, 1), (3, 2)");
        String window = "t?strategy=deleteInsert&incrementalKey=id";

        assertThat(loadFailure(window, "[{id: 1}, {id: 2}]")).hasMessageContaining("other rows of t");
        load(window, "[{id: 2}, {id: 3, parent: 1}]");
        assertJson(db.rows("SELECT * FROM t ORDER BY id"), "[[1, null], [2, null], [3, 1]]");

        load("t?strategy=replace", "{id: 4}");
        assertThat(db.column("SELECT id FROM t")).containsExactly(4L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "merge&primaryKey=id",
                "merge&primaryKey=id&incrementalKey=v",
                "replace",
                "append&primaryKey=id",
                "deleteInsert&incrementalKey=id"
            })
    void aRowThatATriggerDiscardsFailsTheLoad(String strategy) throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, v INT)", "INSERT INTO t VALUES (9, 9)");
        createTrigger("INSERT OR UPDATE", "RETURN CASE WHEN NEW.v <> 13 THEN NEW END;");

        assertThat(loadFailure("t?strategy=" + strategy, "[{id: 1, v: 1}, {id: 9, v: 13}]"))
                .hasMessageContaining("took 1 of the 2");
        assertJson(rowsOf("t"), "[{id: 9, v: 9}]");
    }

    @Test
    void aMergeMayPassOverAnOldVersionOrAnUpdateThatChangesNothing() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY, v INT, j JSON)",
                "INSERT INTO t VALUES (1, 5, '{}'), (2, 5, '{}')");
        createTrigger("UPDATE", "RETURN CASE WHEN NEW.v <> OLD.v THEN NEW END;");

        load(MERGE + "&incrementalKey=v", "[{id: 1, v: 4, j: [1]}, {id: 2, v: 5, j: {}}, {id: 3, v: 1}]");

        assertThat(db.column("SELECT v FROM t ORDER BY id")).containsExactly(5L, 5L, 1L);
    }

    @Test
    void aRowThatATriggerKeepsFailsAReplace() throws SQLException {
        db.execute("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1)");
        createTrigger("DELETE", "RETURN NULL;");

        assertThat(loadFailure("t?strategy=replace", "{id: 2}")).hasMessageContaining("kept 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "merge&primaryKey=key"})
    void aViewGivesTheDefaultsOfWhatIsBehindIt(String strategy) throws SQLException {
        db.execute(
                "CREATE TABLE base (a TEXT DEFAULT 'base a', b TEXT DEFAULT 'base b', id INT DEFAULT 0)",
                "CREATE TABLE unrelated (n TEXT DEFAULT 'wrong')",
                "CREATE VIEW middle AS SELECT b AS \"{b\", id, a, (SELECT MAX(n) FROM unrelated) AS n FROM base",
                "ALTER VIEW middle ALTER a SET DEFAULT 'view a'",
                "CREATE VIEW t AS SELECT \"{b\" AS x, id AS key, a AS y FROM middle");

        load("t?strategy=" + strategy, "[{key: 1, x: 'x'}, {key: 2, y: null}]");

        assertJson(db.rows("SELECT id, a, b FROM base ORDER BY id"), "[[1, 'view a', 'x'], [2, null, 'base b']]");
    }

    @Test
    void aTableWithRowLevelSecurityTakesTheRowsThatItsPolicyAllows() throws SQLException {
        String role = "tenant_" + UUID.randomUUID().toString().replace("-", "");
        db.execute(
                "CREATE ROLE " + role,
                "CREATE TABLE t (id INT PRIMARY KEY, v TEXT); INSERT INTO t VALUES (100, 'hidden'), (1, 'fixed')",
                "GRANT USAGE ON SCHEMA " + db.value("SELECT current_schema()") + " TO " + role,
                "GRANT ALL ON t TO " + role + "; ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY mine ON t USING (id < 100); CREATE POLICY fixed ON t AS RESTRICTIVE FOR DELETE USING (id > 1)");
        account.unwrap(com.zaxxer.hikari.HikariDataSource.class).setConnectionInitSql("SET ROLE " + role);

        request(
                "vertica-load:t?strategy=append",
                Collections.nCopies(1, Map.of("id", 2)).iterator());
        request(
                "vertica-load:t?strategy=append",
                IntStream.range(-1_500, 0).mapToObj(id -> Map.of("id", id)).toList());
        load(MERGE, "[{id: 2, v: 'new'}, {id: 3}]");

        assertThat(loadFailure("t?strategy=append", "{id: 101}")).isInstanceOf(StatementException.class);
        assertThat(loadFailure("t?strategy=replace", "{id: 5}")).hasMessageContaining("kept 1");
        assertJson(db.rows("SELECT COUNT(*), MAX(v) FROM t"), "[[1504, 'new']]");
        db.execute("DROP OWNED BY " + role, "DROP ROLE " + role);
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replace", "merge&primaryKey=id", "merge&primaryKey=code"})
    void aKeyThatIsGeneratedAlwaysKeepsTheValueThatItIsGiven(String strategy) throws SQLException {
        db.execute("CREATE TABLE t (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, code TEXT UNIQUE)");

        load("t?strategy=" + strategy, "[{id: 50, code: 'a'}, {id: 51, code: 'b'}]");

        assertJson(rowsOf("t"), "[{id: 50, code: 'a'}, {id: 51, code: 'b'}]");
    }

    @Test
    void aMergeMayRepeatAGeneratedValueButNotChangeIt() throws SQLException {
        db.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT GENERATED ALWAYS AS IDENTITY, v TEXT)");

        load(MERGE, "[{id: 1, n: 7}, {id: 2}]");
        load(MERGE, "{id: 1, n: 7, v: 'same'}");

        assertThat(loadFailure(MERGE, "{id: 1, n: 8}")).hasMessageContaining("an identity cannot change");
        assertJson(rowsOf("t"), "[{id: 1, n: 7, v: 'same'}, {id: 2, n: 1, v: null}]");
    }

    @Test
    void aDeleteThatAForeignKeyRefusesIsNoDocumentsFault() throws SQLException {
        db.execute(
                "CREATE TABLE t (id INT PRIMARY KEY); CREATE TABLE other (id INT REFERENCES t)",
                "INSERT INTO t VALUES (1); INSERT INTO other VALUES (1)");

        assertThat(loadFailure("t?strategy=replace&rejectUri=direct:dead&maxRejects=9", "{id: 2}"))
                .isInstanceOf(StatementException.class);

        assertThat(dead).isEmpty();
    }
}
