package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.Traits;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.component.spring.jdbc.SpringConnectionStrategy;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** {@code transacted()} with Spring's transaction manager. */
abstract class TransactionContract extends Contract {
    private static final String ADD = "sql-execute:add?sql=INSERT INTO people (id, name) VALUES ($id, $name)";
    private static final String LOOKUP =
            "vertica-lookup:people?keys=id&outputValue=name&into=looked&onMiss=passThrough";
    private static final String EVE = "{id: 5, name: 'Eve'}";

    @BeforeEach
    void people() throws SQLException {
        needs(Capability.TRANSACTIONS);
        createPeople();
        manage(spy.dataSource());
    }

    private void manage(DataSource dataSource) {
        context.getRegistry()
                .bind("required", new SpringTransactionPolicy(new DataSourceTransactionManager(dataSource)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyStepSeesItsRowsAndEndsWithIt(boolean commits) throws Exception {
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to(ADD + "&retries=3")
                .to(LOOKUP)
                .to("vertica-select:people?outputFields=COUNT(*) AS n&outputType=SelectOne")
                .to("direct:out")
                .to("vertica-select:people?outputFields=name&where=id = $id&outputType=StreamList")
                .split(route.body())
                .to("direct:out")
                .end()
                .process(exchange -> assertThat(db.column("SELECT id FROM people"))
                        .as("what others see")
                        .hasSize(4))
                .filter(route.constant(!commits))
                .throwException(new IllegalStateException("later")));

        assertThat(send("direct:in", json(EVE)).isFailed()).isEqualTo(!commits);

        assertJson(bodies(out), "[{id: 5, name: 'Eve', looked: 'Eve', n: 5}, {name: 'Eve'}]");
        assertThat(db.column("SELECT id FROM people")).hasSize(commits ? 5 : 4);
        assertJson(request(LOOKUP, json("{id: 5}")), commits ? "{id: 5, looked: 'Eve'}" : "{id: 5, looked: null}");
    }

    @Test
    void aStreamFeedsStepsThatShareItsConnection() throws Exception {
        createNumbers(4);
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to("vertica-select:numbers?outputFields=n AS id&orderBy=n&outputType=StreamList&chunkSize=2500")
                .split(route.body())
                .streaming()
                .to("vertica-lookup:people?keys=id&outputValue=name&onMiss=drop")
                .to("direct:out"));

        request("direct:in", null);

        assertJson(bodies(out), "[['Ann', 'Bo', 'Cy', 'Di'], [], [], []]");
    }

    @Test
    void whatOthersCachedBeforeTheCommitIsCleared() throws Exception {
        routes(route -> route.from("direct:in")
                .transacted("required")
                .split(route.constant("once"))
                .to("sql-execute:rename?sql=UPDATE people SET name = 'Anna' WHERE id = 1")
                .end()
                .process(exchange -> assertJson(
                        CompletableFuture.supplyAsync(() -> request(LOOKUP, json("{id: 1}")))
                                .get(),
                        "{id: 1, looked: 'Ann'}")));

        request("direct:in", null);

        assertJson(request(LOOKUP, json("{id: 1}")), "{id: 1, looked: 'Anna'}");
    }

    @Test
    void aCaughtFailureNeverLeavesHalfAStepOrLosesTheRestInSilence() throws Exception {
        db.execute("CREATE TABLE strict (n INT NOT NULL)");
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to(ADD)
                .doTry()
                .to("sql-execute:half?sql=INSERT INTO strict VALUES (1); INSERT INTO strict VALUES (NULL)")
                .doCatch(StatementException.class)
                .to("direct:dead")
                .end());

        Exchange result = send("direct:in", json(EVE));

        assertThat(db.column("SELECT n FROM strict")).isEmpty();
        boolean undoable = can(Traits.Trait.SAVEPOINTS);
        assertThat(db.column("SELECT id FROM people")).hasSize(undoable ? 5 : 4);
        assertThat(result.isRollbackOnly() || result.isFailed()).isEqualTo(!undoable);
    }

    @Test
    void aStepThatCannotJoinFails() throws Exception {
        try (Account other = new Account(db.accountUrl())) {
            context.getRegistry()
                    .bind("elsewhere", new SpringTransactionPolicy(new DataSourceTransactionManager(other)));
            routes(route -> route.from("direct:in").transacted("elsewhere").to(ADD));

            assertThat(failure("direct:in", json(EVE))).hasStackTraceContaining("takes no part in its transaction");
        }
        assertThat(db.column("SELECT id FROM people")).hasSize(4);
    }

    @Test
    void joinsThroughAConnectionStrategy() throws Exception {
        context.getRegistry().bind("spring", new SpringConnectionStrategy());
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to(ADD + "&connectionStrategy=#spring")
                .to(LOOKUP)
                .to("direct:out")
                .markRollbackOnly());

        send("direct:in", json(EVE));

        assertJson(bodies(out), "[{id: 5, name: 'Eve', looked: 'Eve'}]");
        assertThat(db.column("SELECT id FROM people")).hasSize(4);
    }

    @Test
    void aSettingThatWouldStayOnItsConnectionIsRefused() throws Exception {
        routes(route ->
                route.from("direct:in").transacted("required").to("sql-execute:set?sql=SET search_path = other"));

        assertThat(unwrap(failure("direct:in", null))).hasMessageContainingAll("setting", "SET LOCAL");
    }

    @Test
    void ddlJoinsOrIsRefusedBeforeItCommitsAnything() throws Exception {
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to(ADD)
                .to("sql-execute:make?sql=CREATE TABLE made (n INT)")
                .throwException(new IllegalStateException("later")));

        assertThat(failure("direct:in", json(EVE)))
                .hasStackTraceContaining(db.engine().isVertica() ? "would commit" : "later");
        assertThat(db.column("SELECT id FROM people")).hasSize(4);
    }
}
