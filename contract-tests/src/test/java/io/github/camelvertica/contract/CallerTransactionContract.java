package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.camelvertica.account.Account;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.spring.spi.SpringTransactionPolicy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.TransactionTemplate;

/** A transaction that the calling thread has, as under {@code @Transactional}, in a route that is not {@code transacted()}. */
abstract class CallerTransactionContract extends Contract {
    private static final String ADD = "sql-execute:add?sql=INSERT INTO people (id, name) VALUES ($id, 'new')";
    private static final String NAME = "vertica-lookup:people?keys=id&outputValue=name&onMiss=passThrough";

    private TransactionTemplate transaction;

    @BeforeEach
    void people() throws SQLException {
        needs(Capability.TRANSACTIONS);
        createPeople();
        transaction = new TransactionTemplate(new DataSourceTransactionManager(spy.dataSource()));
    }

    @ParameterizedTest
    @CsvSource({"db, true", "db, false", "aware, false", "wrapped, false"})
    void everyStepJoinsItAndStaysOnItsThread(String dataSource, boolean commits) throws Exception {
        DataSource aware = new TransactionAwareDataSourceProxy(spy.dataSource());
        context.getRegistry().bind("aware", aware);
        context.getRegistry().bind("wrapped", new DelegatingDataSource(aware));
        String options = "&pipelined=true&dataSource=#" + dataSource;
        routes(route -> route.from("direct:in")
                .to(ADD + options)
                .to(NAME + "&into=name" + options)
                .to("vertica-select:people?outputFields=COUNT(*) AS n&outputType=SelectOne" + options)
                .to("direct:out")
                .process(exchange -> new JdbcTemplate(spy.dataSource()).update("INSERT INTO people (id) VALUES (6)"))
                .setBody(route.constant(Map.of("id", 7)))
                .to("vertica-load:people?strategy=append" + options));

        transaction.executeWithoutResult(status -> {
            request("direct:in", Map.of("id", 5));
            if (!commits) {
                status.setRollbackOnly();
            }
        });

        assertJson(bodies(out), "[{id: 5, name: 'new', n: 5}]");
        assertThat(db.column("SELECT id FROM people")).hasSize(commits ? 7 : 4);
        assertThat(request(NAME + options, Map.of("id", 5))).isEqualTo(commits ? "new" : null);
    }

    @Test
    void aFailureThatTheCallerSwallowsNeverLosesItsOtherWritesInSilence() throws SQLException {
        db.execute("CREATE TABLE strict (n INT NOT NULL)");

        Throwable commit = catchThrowable(() -> transaction.executeWithoutResult(status -> {
            request(ADD, Map.of("id", 5));
            failure("sql-execute:half?sql=INSERT INTO strict VALUES (1); INSERT INTO strict VALUES (NULL)", null);
        }));

        assertThat(db.column("SELECT n FROM strict")).isEmpty();
        assertThat(db.column("SELECT id FROM people")).hasSize(has(Capability.SAVEPOINTS) ? 5 : 4);
        assertThat(commit instanceof UnexpectedRollbackException).isEqualTo(!has(Capability.SAVEPOINTS));
    }

    @Test
    void aTransactionOnAnotherDataSourceLeavesTheStepToCommit() throws SQLException {
        try (Account other = new Account(db.accountUrl())) {
            new TransactionTemplate(new DataSourceTransactionManager(other)).executeWithoutResult(status -> {
                request(ADD, Map.of("id", 5));
                status.setRollbackOnly();
            });
        }

        assertThat(db.column("SELECT id FROM people")).hasSize(5);
    }

    /** Spring then binds the connection to the thread, as it does a transaction's, but never commits it. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soDoesOneDuringWhichAJdbcTemplateHasUsedTheStepsDataSource(boolean autoCommit) throws SQLException {
        DataSource lending = new DelegatingDataSource(account) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                connection.setAutoCommit(autoCommit);
                return connection;
            }
        };
        context.getRegistry().bind("lending", lending);
        try (Account other = new Account(db.accountUrl())) {
            new TransactionTemplate(new DataSourceTransactionManager(other)).executeWithoutResult(status -> {
                new JdbcTemplate(lending).execute("SELECT 1");
                request(ADD + "&dataSource=#lending", Map.of("id", 5));
            });
        }

        assertThat(db.column("SELECT id FROM people")).hasSize(5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT INTO people (id) VALUES ($n) | false
            INSERT INTO people (id) VALUES ($id); INSERT INTO people (id) VALUES ($n) | true
            INSERT INTO people (id) VALUES ($id); SELECT id FROM people WHERE id < 0&onEmpty=fail | true
            """)
    void aDocumentIsRejectedOnlyIfTheTransactionCanStillCommit(String sql, boolean writesFirst) throws Exception {
        context.getRegistry().bind("required", new SpringTransactionPolicy(transaction));
        routes(route -> route.from("direct:in")
                .transacted("required")
                .to(ADD)
                .to("sql-execute:step?rejectUri=direct:dead&sql=" + sql));

        Exchange result = send("direct:in", Map.of("id", 5, "n", "x"));

        boolean fails = writesFirst && !has(Capability.SAVEPOINTS);
        assertThat(dead).hasSize(fails ? 0 : 1);
        assertThat(result.isFailed()).isEqualTo(fails);
        assertThat(db.column("SELECT id FROM people")).hasSize(fails ? 4 : 5);
    }
}
