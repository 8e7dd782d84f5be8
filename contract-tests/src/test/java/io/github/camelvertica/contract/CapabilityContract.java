package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.spi.Traits.Trait;
import io.github.camelvertica.testkit.Engine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** Each yes and each no of the manual's capability table is true of the database. */
abstract class CapabilityContract extends Contract {
    @ParameterizedTest
    @EnumSource
    void theManualIsRight(Capability capability) throws SQLException {
        assertThat(probe(capability)).isEqualTo(has(capability));
    }

    @Test
    void theDialectAgreesWithTheManual() {
        assertThat(can(Trait.TRANSACTIONS)).isEqualTo(has(Capability.TRANSACTIONS));
        assertThat(can(Trait.SAVEPOINTS)).isEqualTo(has(Capability.SAVEPOINTS));
        assertThat(can(Trait.PARAMETER_TYPES)).isEqualTo(has(Capability.PARAMETER_TYPES));
    }

    @Test
    void oneValueTooManyIsRefusedBeforeItIsSent() throws SQLException {
        assumeFalse(db.engine() == Engine.VERTICA_STAND_IN_LITERALS, "This account binds nothing");
        db.execute("CREATE TABLE t (n INT)");
        int most = Integer.parseInt(
                Capability.cell("Bound values in one statement", dialect()).replace(",", ""));
        assertThat(dialect().traits().maxParameters()).isEqualTo(most);

        assertThat(failure(
                        "vertica-select:t?where=n IN ($all)&retries=2",
                        Map.of("all", IntStream.rangeClosed(0, most).boxed().toList())))
                .isInstanceOf(DocumentException.class)
                .hasMessageContaining("takes " + most);
        assertThat(spy.takeStatements()).isEmpty();
    }

    @Test
    void aStepJoinsTheRoutesTransactionOrSaysThatThereIsNone() throws Exception {
        db.execute("CREATE TABLE t (n INT)");
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to("sql-execute:add?sql=INSERT INTO t VALUES (1)")
                .throwException(new IllegalStateException("later")));

        assertThat(failure("direct:in", null))
                .hasStackTraceContaining(has(Capability.TRANSACTIONS) ? "later" : "has no transactions");
        assertThat(db.column("SELECT n FROM t")).isEmpty();
    }

    private boolean probe(Capability capability) throws SQLException {
        db.execute("CREATE TABLE t (v VARCHAR(2))");
        return switch (capability) {
            case TRANSACTIONS -> {
                rollBack("INSERT INTO t VALUES ('a')");
                yield db.column("SELECT v FROM t").isEmpty();
            }
            case SAVEPOINTS ->
                succeeds(connection -> {
                    connection.setAutoCommit(false);
                    if (connection.setSavepoint() == null) {
                        throw new SQLException("The driver ignores savepoints");
                    }
                });
            case TRANSACTIONAL_DDL -> {
                rollBack("CREATE TABLE u (n INT)");
                yield !runs("SELECT n FROM u");
            }
            case PARAMETER_TYPES ->
                succeeds(connection -> {
                    try (PreparedStatement query = connection.prepareStatement("SELECT v FROM t WHERE LENGTH(v) = ?")) {
                        if (!query.getParameterMetaData()
                                .getParameterTypeName(1)
                                .matches("(?i).*int.*")) {
                            throw new SQLException("The type is not the database's");
                        }
                    }
                });
            case ENFORCED_KEYS ->
                runs("CREATE TABLE u (n INT " + primaryKey() + ")", "INSERT INTO u VALUES (1)")
                        && !runs("INSERT INTO u VALUES (1)");
            case INLINE_CHECKS -> runs("CREATE TABLE u (n INT, CHECK (n > 0))");
            case DOTTED_NAMES -> runs("CREATE TABLE " + dialect().lexicon().quote("a.b") + " (n INT)");
            case TEXT_LENGTHS -> !runs("INSERT INTO t VALUES ('abc')");
            case TEXT_KEYS_IN_BATCHES -> {
                db.execute("CREATE TABLE u (c CHAR(3))", "INSERT INTO u VALUES ('a')");
                yield db.column(
                                        "SELECT c FROM u JOIN (SELECT CAST('a' AS CHAR(1)) AS k UNION ALL SELECT 'b') AS given ON c = k")
                                .size()
                        == 1;
            }
            case TRAILING_BLANKS -> {
                db.execute("INSERT INTO t VALUES ('a ')");
                yield db.column("SELECT v FROM t WHERE v = 'a'").isEmpty();
            }
            case UUID_COLUMNS, TIME_COLUMNS, INTERVAL_COLUMNS ->
                runs("CREATE TABLE u (v " + capability.name().replace("_COLUMNS", "") + ")");
        };
    }

    private interface Use {
        void of(Connection connection) throws SQLException;
    }

    private boolean succeeds(Use use) throws SQLException {
        try (Connection connection = db.connect()) {
            try {
                use.of(connection);
                return true;
            } catch (SQLException refused) {
                return false;
            }
        }
    }

    private boolean runs(String... statements) throws SQLException {
        return succeeds(unused -> db.execute(statements));
    }

    private void rollBack(String sql) throws SQLException {
        try (Connection connection = db.connect();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute(sql);
            connection.rollback();
        }
    }
}
