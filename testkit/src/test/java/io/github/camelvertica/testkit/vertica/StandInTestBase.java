package io.github.camelvertica.testkit.vertica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import io.github.camelvertica.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A schema on the shared stand-in, and a connection to it beside the one that {@code db} checks with. */
@OnDatabase(Engine.VERTICA_STAND_IN)
abstract class StandInTestBase {
    /** What the driver reports for an error that came without a vendor code. */
    static final int NO_CODE = 100081;

    TestDatabase db;
    Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = db.connect();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    void run(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    static List<String> strings(ResultSet results, String label) throws SQLException {
        try (results) {
            List<String> values = new ArrayList<>();
            while (results.next()) {
                values.add(results.getString(label));
            }
            return values;
        }
    }

    static void assertFails(String state, int code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(e.getSQLState() + "/" + e.getErrorCode())
                                .as(e.getMessage())
                                .isEqualTo(state + "/" + code));
    }
}
