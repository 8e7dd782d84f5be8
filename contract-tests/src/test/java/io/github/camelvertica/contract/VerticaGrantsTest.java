package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each step works with the privileges that the manual lists for it, and fails while they are still being granted. */
class VerticaGrantsTest {
    @Nested
    @OnDatabase(Engine.VERTICA_STAND_IN)
    class OnTheStandIn extends Emulated {}

    @Nested
    @OnDatabase(Engine.VERTICA)
    class OnVertica extends Emulated {}

    abstract static class Emulated extends Contract {
        private static final String ROW = "[{id: 1, v: 2}]";

        private String user;

        @Override
        String accountUrl() throws SQLException {
            user = "user_" + db.schema();
            db.execute(
                    "CREATE TABLE t (id INT PRIMARY KEY ENABLED, v INT)",
                    "CREATE USER " + user,
                    "GRANT USAGE ON SCHEMA " + db.schema() + " TO " + user);
            return db.accountUrl().replaceFirst("//[^/]*@", "//" + user + "@");
        }

        @AfterEach
        void dropUser() throws SQLException {
            account.close();
            db.execute("DROP USER " + user + " CASCADE");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                vertica-select:t?where=id = $id                       | SELECT
                vertica-lookup:t?keys=id&onMiss=passThrough           | SELECT
                vertica-load:t?strategy=append                        | SELECT INSERT
                vertica-load:t?strategy=replace                       | SELECT INSERT TEMP DELETE
                vertica-load:t?strategy=deleteInsert&incrementalKey=v | SELECT INSERT DELETE TEMP
                vertica-load:t?strategy=merge&primaryKey=id           | SELECT INSERT DELETE TEMP UPDATE
                """)
        void theseAreEnoughAndFewerAreNot(String uri, String privileges) throws SQLException {
            for (String privilege : privileges.split(" ", -1)) {
                assertThat(send(uri, json(ROW)).getException())
                        .as("without %s", privilege)
                        .isInstanceOf(StatementException.class);
                String object = privilege.equals("TEMP") ? "DATABASE " + db.value("SELECT CURRENT_DATABASE()") : "t";
                db.execute("GRANT " + privilege + " ON " + object + " TO " + user);
            }

            request(uri, json(ROW));
        }

        @ParameterizedTest
        @ValueSource(strings = {"replace", "deleteInsert&incrementalKey=id"})
        void theSearchForBadDocumentsNeedsNoMore(String strategy) throws SQLException {
            db.execute(
                    "CREATE TABLE checked (id INT, v INT CHECK (v > 0))",
                    "GRANT SELECT, INSERT, DELETE ON checked TO " + user,
                    "GRANT TEMP ON DATABASE " + db.value("SELECT CURRENT_DATABASE()") + " TO " + user);

            assertJson(
                    request(
                            "vertica-load:checked?maxRejects=5&rejectUri=direct:dead&strategy=" + strategy,
                            json("[{id: 1, v: 1}, {id: 2, v: -1}]")),
                    "{loaded: 1, rejected: 1}");
        }
    }
}
