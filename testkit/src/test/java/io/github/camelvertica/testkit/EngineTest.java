package io.github.camelvertica.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "DUCKDB", "VERTICA_STAND_IN"})
    void databasesDoNotSeeEachOthersTables(Engine engine) throws SQLException {
        try (TestDatabase first = engine.create();
                TestDatabase second = engine.create()) {
            first.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (7)");

            assertThat(first.column("SELECT n FROM t")).containsExactly(7L);
            assertThatThrownBy(() -> second.column("SELECT n FROM t")).isInstanceOf(SQLException.class);
        }
    }

    @Test
    void theLiteralsEngineDiffersInItsAccountUrl() throws SQLException {
        try (TestDatabase database = Engine.VERTICA_STAND_IN_LITERALS.create()) {
            assertThat(database.accountUrl()).endsWith(database.schema() + "&use_prepared_statements=0");
            assertThat(database.engine().isVertica()).isTrue();
        }
    }
}
