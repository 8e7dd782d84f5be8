package io.github.camelvertica.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineTest {
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "DUCKDB"})
    void databasesDoNotSeeEachOthersTables(Engine engine) throws SQLException {
        try (TestDatabase first = engine.create();
                TestDatabase second = engine.create()) {
            first.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (7)");

            assertThat(first.column("SELECT n FROM t")).containsExactly(7L);
            assertThatThrownBy(() -> second.column("SELECT n FROM t")).isInstanceOf(SQLException.class);
        }
    }
}
