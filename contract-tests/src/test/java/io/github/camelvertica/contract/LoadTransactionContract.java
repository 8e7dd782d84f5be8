package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.camelvertica.catalog.Catalog;
import io.github.camelvertica.document.DocumentException;
import io.github.camelvertica.spi.Traits.Trait;
import java.sql.SQLException;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** A load inside {@code transacted()}. */
abstract class LoadTransactionContract extends LoadingContract {
    @BeforeEach
    void manage() throws SQLException {
        assumeTrue(can(Trait.TRANSACTIONS));
        db.execute("CREATE TABLE t (n INT)");
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(spy.dataSource())));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void appendsAStreamOfTheSameConnectionAndEndsWithTheRoute(boolean commits) throws Exception {
        createNumbers(4);
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to("vertica-select:numbers?outputType=StreamList")
                .to("vertica-load:t?strategy=append")
                .to("vertica-select:t?outputFields=COUNT(*) AS n&outputType=SelectOne")
                .to("direct:out")
                .filter(route.constant(!commits))
                .throwException(new IllegalStateException("later")));

        assertThat(send("direct:in", null).isFailed()).isEqualTo(!commits);

        assertJson(bodies(out), "[{loaded: 10000, rejected: 0, n: 10000}]");
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo(commits ? 10_000L : 0L);
    }

    @Test
    void aCaughtFailureLeavesNoneOfTheLoadAndAllTheRest() throws Exception {
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to("sql-execute:first?sql=INSERT INTO t VALUES (0)")
                .doTry()
                .to("vertica-load:t?strategy=append")
                .doCatch(DocumentException.class)
                .to("direct:dead")
                .end());

        request("direct:in", json("[{n: 1}, {n: 'x'}]"));

        assertThat(dead).hasSize(1);
        assertThat(db.column("SELECT n FROM t")).containsExactly(0L);
    }

    @Test
    void stagingJoinsOrIsRefusedBeforeItCommitsAnything() throws Exception {
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to("vertica-load:t?strategy=append")
                .to("vertica-load:made?strategy=merge&primaryKey=loaded")
                .throwException(new IllegalStateException("later")));

        assertThat(failure("direct:in", json("{n: 1}")))
                .hasStackTraceContaining(
                        db.engine().isVertica()
                                ? "would commit"
                                : dialect().name().equals("Redshift") ? "snapshot isolation" : "later");
        assertThat(db.column("SELECT n FROM t")).isEmpty();
        assertThat(new Catalog(account).tables(db.schema()))
                .extracting(Catalog.Table::name)
                .containsExactly("t");
    }
}
