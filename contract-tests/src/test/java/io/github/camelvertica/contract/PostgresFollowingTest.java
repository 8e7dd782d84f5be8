package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.account.Account;
import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.select.internal.follow.ChangeTracker;
import io.github.camelvertica.select.internal.follow.CommitTracker;
import io.github.camelvertica.select.internal.follow.Follower;
import io.github.camelvertica.select.internal.follow.RepositoryStore;
import io.github.camelvertica.testkit.Engine;
import io.github.camelvertica.testkit.OnDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.apache.camel.support.processor.state.MemoryStateRepository;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only PostgreSQL shows of its transactions. */
@OnDatabase(Engine.POSTGRESQL)
class PostgresFollowingTest extends PollingContract {
    @BeforeEach
    void createSource() throws SQLException {
        db.execute("CREATE TABLE source (id SERIAL PRIMARY KEY, changed TIMESTAMPTZ NOT NULL DEFAULT now())");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&incrementalKey=id", "&incrementalKey=changed"})
    void waitsForARowThatCommitsLateFromInsideASavepoint(String key) throws Exception {
        Supplier<List<Long>> poll = ids("source?checkpoint=sync" + key);
        try (Connection late = db.connect();
                Statement statement = late.createStatement()) {
            late.setAutoCommit(false);
            statement.execute("SAVEPOINT s; INSERT INTO source DEFAULT VALUES; RELEASE s");
            db.execute("INSERT INTO source DEFAULT VALUES");
            assertThat(poll.get()).isEmpty();
            late.commit();
        }
        db.execute("VACUUM FREEZE source");

        assertThat(next(poll)).containsExactly(1L, 2L);
        assertThat(poll.get()).isEmpty();
    }

    @Test
    void waitsForATransactionThatHasItsTimeButHasNotWrittenYet() throws Exception {
        Supplier<List<Long>> poll = ids("source?checkpoint=sync&incrementalKey=changed");
        try (Connection late = db.connect();
                Statement statement = late.createStatement()) {
            late.setAutoCommit(false);
            statement.execute("SELECT 1");
            db.execute("INSERT INTO source DEFAULT VALUES");
            assertThat(poll.get()).isEmpty();
            statement.execute("INSERT INTO source DEFAULT VALUES");
            late.commit();
        }

        assertThat(next(poll)).containsExactly(1L, 2L);
    }

    @Test
    void waitsForATransactionThatIsPreparedMeanwhile() throws Exception {
        Supplier<List<Long>> poll = ids("source?checkpoint=sync&incrementalKey=id");
        String name = "'" + db.schema() + "'";
        try (Connection late = db.connect();
                Statement statement = late.createStatement()) {
            statement.execute("BEGIN; INSERT INTO source DEFAULT VALUES");
            db.execute("INSERT INTO source DEFAULT VALUES");
            spy.afterStatement(Spy.once("pg_locks", sql -> statement.execute("PREPARE TRANSACTION " + name)));
            try {
                assertThat(poll.get()).isEmpty();
            } finally {
                db.execute("COMMIT PREPARED " + name);
            }
        }

        assertThat(next(poll)).containsExactly(1L, 2L);
    }

    @Test
    void saysInTheLogThatATransactionHoldsItBack() throws Exception {
        Database source = new Database(account, RunOptions.defaults("orders"));
        ChangeTracker tracker = new CommitTracker(TableName.parse("source"));
        Follower follower = new Follower(
                tracker,
                new RepositoryStore(new Checkpoint("sync", tracker.tracks()), new MemoryStateRepository()),
                false,
                source,
                Duration.ZERO);
        try (Connection late = db.connect();
                Statement statement = late.createStatement();
                CapturedLog log = new CapturedLog()) {
            statement.execute("BEGIN; INSERT INTO source DEFAULT VALUES");
            db.execute("INSERT INTO source DEFAULT VALUES");
            follower.next();

            assertThat(log.entries())
                    .anyMatch(entry -> entry.contains("Step 'orders' is") && entry.contains("still open"));
        }
    }

    @Test
    void refusesAPositionThatIsNotOfThisServerAndAColumnOfWholeSeconds() throws Exception {
        assertThat(ids("source?checkpoint=sync").get()).isEmpty();
        db.execute("UPDATE camel_vertica_checkpoints SET last_position = '999999999999'");
        assertThat(pollFailure("source?checkpoint=sync")).hasMessageContaining("another server");
        db.execute("UPDATE camel_vertica_checkpoints SET last_position = '-2100000000'");
        assertThat(pollFailure("source?checkpoint=sync")).hasMessageContaining("too old");

        db.execute("ALTER TABLE source ALTER changed TYPE TIMESTAMPTZ(0)");
        assertThat(pollFailure("source?checkpoint=coarse&incrementalKey=changed"))
                .hasMessageContainingAll("too coarse", "Set lag");
        assertThat(ids("source?checkpoint=coarse&incrementalKey=changed&lag=1s").get())
                .isEmpty();
    }

    @Test
    void aUserWhoMayNotCreateTheTableIsToldItsDefinitionAndNeedsNoMore() throws Exception {
        String user = db.schema() + "_reader";
        db.execute(
                "CREATE ROLE " + user + " LOGIN",
                "GRANT USAGE ON SCHEMA " + db.schema() + " TO " + user,
                "GRANT SELECT ON source TO " + user,
                "INSERT INTO source DEFAULT VALUES");
        try (Account reader = new Account(db.accountUrl().replace("postgres@", user + "@"))) {
            context.getRegistry().bind("reader", reader);
            String uri = "source?dataSource=#reader&checkpointStore=#reader&checkpoint=sync&incrementalKey=id";
            String message = pollFailure(uri).getMessage();
            db.execute(
                    message.substring(message.indexOf("CREATE TABLE"), message.indexOf(';')),
                    "GRANT SELECT, INSERT, UPDATE ON camel_vertica_checkpoints TO " + user);

            Supplier<List<Long>> poll = ids(uri);
            try (Connection late = db.connect();
                    Statement statement = late.createStatement()) {
                statement.execute("BEGIN; SELECT 1");
                assertThat(poll.get())
                        .as("while another user's transaction is open")
                        .isEmpty();
            }
            assertThat(next(poll)).containsExactly(1L);
        }
    }
}
