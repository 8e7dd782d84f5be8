package io.github.camelvertica.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelvertica.jdbc.StatementException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.camel.support.processor.state.FileStateRepository;
import org.apache.camel.support.processor.state.MemoryStateRepository;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code from("vertica-select:…")}. */
abstract class ConsumerContract extends PollingContract {
    private static final String BY_ID = "source?checkpoint=sync&incrementalKey=id&lag=0s";

    private final MemoryStateRepository memory = new MemoryStateRepository();

    @BeforeEach
    void createSource() throws SQLException {
        context.getRegistry().bind("memory", memory);
        db.execute("CREATE TABLE source (id INT, v VARCHAR(9))", "INSERT INTO source VALUES (1, 'a'), (2, 'b')");
    }

    private void createTarget() throws SQLException {
        needs(Capability.TRANSACTIONS);
        db.execute("CREATE TABLE target (id INT, v VARCHAR(9))");
    }

    private List<Object> target() throws SQLException {
        return db.column("SELECT id FROM target ORDER BY id");
    }

    @Test
    void withoutACheckpointEachPollGivesTheWholeQueryAndNoRowsGiveNoExchange() throws Exception {
        Runnable poll = consumer(
                "source?outputFields=id&where=v <> 'b'&orderBy=id DESC&chunkSize=5",
                from -> from.split().body().to("direct:out"));
        poll.run();
        db.execute("INSERT INTO source VALUES (3, 'c')");
        poll.run();
        assertJson(bodies(out), "[[{id: 1}], [{id: 3}, {id: 1}]]");

        consumer("source?where=id < 0", from -> from.to("direct:dead")).run();
        assertThat(dead).isEmpty();
        assertThat(errors).isEmpty();
    }

    @Test
    void followsAColumnWithItsPositionInAStateRepository() throws Exception {
        Supplier<List<Long>> poll = ids(BY_ID + "&checkpointStore=#memory&where=v = 'a' OR v = 'c'");
        assertThat(poll.get()).containsExactly(1L);
        assertThat(poll.get()).isEmpty();
        db.execute("INSERT INTO source VALUES (3, 'c'), (4, 'd')");
        assertThat(poll.get()).containsExactly(3L);
        assertThat(memory.getState("sync"))
                .isEqualTo("{\"format\":1,\"tracks\":\"the column id of source\",\"position\":\"4\"}");
    }

    @Test
    void anotherInstanceGoesOnFromTheStoredPositionUntilThatIsDeleted() throws Exception {
        needs(Capability.TRANSACTIONS);
        assertThat(ids(BY_ID).get()).containsExactly(1L, 2L);
        db.execute("INSERT INTO source VALUES (3, 'c')");
        Supplier<List<Long>> other = ids("SOURCE?checkpoint=sync&incrementalKey=ID&lag=0s&outputType=SelectList");
        assertThat(other.get()).containsExactly(3L);

        db.execute("DELETE FROM camel_vertica_checkpoints WHERE checkpoint_name = 'sync'");
        assertThat(other.get()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void followsCommitsWhereTheDatabaseShowsThem() throws Exception {
        if (!Set.of("PostgreSQL", "Vertica").contains(dialect().name())) {
            assertThat(pollFailure("source?checkpoint=sync&checkpointStore=#memory"))
                    .hasMessageContaining("Set incrementalKey");
            return;
        }
        Supplier<List<Long>> poll = ids("source?checkpoint=sync");
        assertThat(next(poll)).containsExactly(1L, 2L);
        db.execute("UPDATE source SET v = 'x' WHERE id = 1");
        assertThat(next(poll)).containsExactly(1L);
        db.execute("INSERT INTO source VALUES (0, 'z')");
        assertThat(next(poll)).containsExactly(0L);
        spy.takeStatements();
        assertThat(poll.get()).isEmpty();
        assertThat(spy.takeStatements()).noneMatch(sql -> sql.startsWith("UPDATE"));

        db.execute("CREATE VIEW seen AS SELECT * FROM source");
        assertThat(pollFailure("seen?checkpoint=view")).hasMessageContainingAll("A view", "Set incrementalKey");
    }

    @Test
    void aKeyIsReadOnlyWhenItHasBeenVisibleForTheLag() throws Exception {
        assertThat(ids("source?checkpoint=slow&checkpointStore=#memory&incrementalKey=id&lag=1h")
                        .get())
                .isEmpty();

        Supplier<List<Long>> poll = ids("source?checkpoint=sync&checkpointStore=#memory&incrementalKey=id&lag=50ms");
        // It commits after the key 2 has been seen.
        spy.afterStatement(Spy.once("MAX(", sql -> db.execute("INSERT INTO source VALUES (0, 'late')")));
        assertThat(next(poll)).containsExactly(0L, 1L, 2L);
    }

    @Test
    void startsFromNow() throws Exception {
        Supplier<List<Long>> poll = ids(BY_ID + "&checkpointStore=#memory&startFrom=now");
        assertThat(poll.get()).isEmpty();
        db.execute("INSERT INTO source VALUES (3, 'c')");
        assertThat(poll.get()).containsExactly(3L);

        db.execute("DELETE FROM source");
        Supplier<List<Long>> fromEmpty =
                ids("source?checkpoint=empty&incrementalKey=id&lag=0s&checkpointStore=#memory&startFrom=now");
        assertThat(fromEmpty.get()).isEmpty();
        db.execute("INSERT INTO source VALUES (1, 'a')");
        assertThat(fromEmpty.get()).containsExactly(1L);
    }

    @Test
    void aTimeInTheFutureHidesNoLaterRow() throws Exception {
        db.execute(
                "CREATE TABLE timed (id INT, changed TIMESTAMP)",
                "INSERT INTO timed VALUES (1, TIMESTAMP '2024-01-01 00:00:00.000001'), (9, TIMESTAMP '2999-01-01 00:00:00')");
        Supplier<List<Long>> poll = ids("timed?checkpoint=sync&checkpointStore=#memory&incrementalKey=changed&lag=0s");
        assertThat(poll.get()).containsExactly(1L);
        db.execute("INSERT INTO timed VALUES (2, TIMESTAMP '2024-01-01 00:00:00.000002')");
        assertThat(poll.get()).containsExactly(2L);
    }

    @Test
    void refusesWhatCouldMissARow() throws Exception {
        String options = "?checkpoint=sync&checkpointStore=#memory&incrementalKey=";
        db.execute(
                "CREATE TABLE daily (id INT, changed DATE)",
                "INSERT INTO daily VALUES (NULL, DATE '2024-01-01'), (5, DATE '2024-01-01')");
        assertThat(pollFailure("daily" + options + "changed&lag=0s")).hasMessageContaining("too coarse");
        assertThat(pollFailure("daily" + options + "id&lag=0s")).hasMessageContaining("has a null id");
        if (!dialect().name().equals("PostgreSQL")) {
            assertThat(pollFailure("source" + options + "id")).hasMessageContaining("Set lag");
        }

        assertThat(ids("daily" + options + "id&lag=0s&where=id IS NOT NULL").get())
                .containsExactly(5L);
        assertThat(pollFailure("source" + options + "id&lag=0s"))
                .hasMessageContaining("tracks the column id of daily, but this step tracks the column id of source");
    }

    @Test
    void aLoadMovesThePositionWithItsRowsWhateverFollows() throws Exception {
        createTarget();
        Runnable poll = consumer(
                BY_ID,
                from -> from.to("vertica-load:target?strategy=append&checkpoint=sync")
                        .to("direct:out")
                        .throwException(new IllegalStateException("later")));
        poll.run();
        poll.run();
        db.execute("INSERT INTO source VALUES (3, 'c')");
        poll.run();

        assertThat(target()).containsExactly(1L, 2L, 3L);
        assertJson(bodies(out), "[{loaded: 2, rejected: 0, skipped: 0}, {loaded: 1, rejected: 0, skipped: 0}]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"vertica-load:target?strategy=append", "sql-execute:add?sql=INSERT INTO target VALUES ($id, $v)"
            })
    void aStaleInstanceWritesAndRejectsNothing(String write) throws Exception {
        needs(Capability.TRANSACTIONS);
        db.execute("CREATE TABLE target (id INT " + (has(Capability.ENFORCED_KEYS) ? primaryKey() : "")
                + ", v VARCHAR(9))");
        Runnable quick = consumer(BY_ID, from -> from.to(write + "&checkpoint=sync"));
        Runnable stale = consumer(
                BY_ID + "&outputType=SelectList",
                from -> from.process(exchange -> quick.run())
                        .doTry()
                        .to(write + "&checkpoint=sync&rejectUri=direct:dead")
                        .doCatch(StatementException.class)
                        .to("direct:dead"));
        stale.run();

        assertThat(dead).hasSize(1);
        assertThat(caught(dead.get(0))).hasMessageContaining("was moved by another");
        assertThat(target()).containsExactly(1L, 2L);
        assertThat(errors).isEmpty();
    }

    @Test
    void opensThePositionsOfFormat1(@TempDir Path folder) throws Exception {
        needs(Capability.TRANSACTIONS);
        db.execute(fixture("format-1.sql").lines().toArray(String[]::new));
        db.execute(
                "DROP TABLE source",
                "CREATE TABLE source (id INT, changed TIMESTAMP, zoned TIMESTAMPTZ)",
                "INSERT INTO source VALUES (2, '2024-01-02 00:00:00', '2024-01-02 00:00:00+00'), (3, '2024-01-02 00:00:01', '2024-01-02 00:00:01+00')");
        Path state = Files.writeString(folder.resolve("state"), fixture("format-1.state"));
        context.getRegistry().bind("file", FileStateRepository.fileStateRepository(state.toFile()));

        assertThat(ids("source?lag=0s&checkpoint=by-id&incrementalKey=id").get())
                .containsExactly(3L);
        assertThat(ids("source?lag=0s&checkpoint=by-id&incrementalKey=id&checkpointStore=#file")
                        .get())
                .containsExactly(3L);
        assertThat(ids("source?lag=0s&checkpoint=by-time&incrementalKey=changed")
                        .get())
                .containsExactly(3L);
        assertThat(ids("source?lag=0s&checkpoint=by-zoned-time&incrementalKey=zoned")
                        .get())
                .containsExactly(3L);
        assertThat(ids("source?lag=0s&checkpoint=not-begun&incrementalKey=id&startFrom=now")
                        .get())
                .containsExactly(2L, 3L);
        if (dialect().name().equals("PostgreSQL")) {
            assertThat(next(ids("source?checkpoint=by-commits"))).containsExactly(2L, 3L);
        }
    }
}
