package io.github.camelvertica.contract;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelvertica.internal.checkpoint.Checkpoint;
import io.github.camelvertica.internal.checkpoint.CheckpointTable;
import io.github.camelvertica.internal.checkpoint.Move;
import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.RunOptions;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.jdbc.UnknownOutcomeException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checkpoint table, below the endpoints. */
abstract class CheckpointTableContract extends Contract {
    private final CheckpointTable table =
            new CheckpointTable(new Checkpoint("feed", "a position"), TableName.parse("marks"));
    private final UnknownOutcomeException lost = new UnknownOutcomeException(new SQLException("lost"));
    private Database database;

    @BeforeEach
    void open() {
        needs(Capability.TRANSACTIONS);
        database = new Database(account, RunOptions.defaults("test"));
        assertThat(read(null)).isEmpty();
    }

    private Map<String, String> read(List<String> keys) {
        return database.run(Intent.TRANSACTION, session -> table.read(keys, session));
    }

    private void move(String writeId, List<Move> moves) {
        database.run(Intent.TRANSACTION, session -> {
            table.begin(session);
            table.move(moves, writeId, session);
            return true;
        });
    }

    @Test
    void keepsAnyTextAsAKey() {
        List<String> keys = List.of("", "a", "A", "it's \\ ${x} ? $y", "\u00e9".repeat(500));
        move("1", keys.stream().map(key -> new Move(key, null, "1")).toList());
        move(
                "2",
                keys.stream()
                        .map(key -> new Move(key, "1", "at " + key.length()))
                        .toList());

        assertThat(read(keys)).isEqualTo(keys.stream().collect(toMap(key -> key, key -> "at " + key.length())));
    }

    @Test
    void movesMoreKeysThanOneStatementTakes() {
        List<String> keys = IntStream.range(0, 210).mapToObj(String::valueOf).toList();
        move("1", keys.stream().map(key -> new Move(key, null, "1")).toList());
        move("2", keys.stream().map(key -> new Move(key, "1", "2")).toList());

        assertThat(read(keys))
                .hasSize(210)
                .allSatisfy((key, position) -> assertThat(position).isEqualTo("2"));
    }

    @Test
    void movesNothingIfOnePositionIsNotWhatWasRead() {
        move("1", List.of(new Move("a", null, "1"), new Move("b", null, "1")));

        for (Move stale : List.of(new Move("b", "0", "2"), new Move("b", null, "2"), new Move("c", "1", "2"))) {
            assertThatThrownBy(() -> move("2", List.of(new Move("a", "1", "2"), stale)))
                    .hasMessageContaining("was moved by another");
        }
        assertThat(read(null)).isEqualTo(Map.of("a", "1", "b", "1"));
    }

    @Test
    void tellsWhetherACommitTookPlace() {
        List<Move> first = List.of(new Move("a", null, "1"));
        assertThat(table.wasCommitted(first, "ours", database, lost)).isFalse();
        assertThat(read(null)).isEmpty();

        move("ours", first);
        assertThat(table.wasCommitted(first, "ours", database, lost)).isTrue();
        assertThatThrownBy(() -> table.wasCommitted(first, "theirs", database, lost))
                .hasMessageContaining("was moved by another");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void waitsForACommitThatIsStillRunning(boolean commits) throws Exception {
        List<Move> moves = List.of(new Move("a", null, "1"));
        move("0", moves);
        List<Move> next = List.of(new Move("a", "1", "2"));
        Session running = database.start(Intent.TRANSACTION, session -> {
            table.begin(session);
            table.move(next, "ours", session);
            return session;
        });
        CompletableFuture<Boolean> settled =
                CompletableFuture.supplyAsync(() -> table.wasCommitted(next, "ours", database, lost));
        assertThatThrownBy(() -> settled.get(100, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);

        if (commits) {
            running.transaction().commit();
        }
        running.transaction().close();

        assertThat(settled.get()).isEqualTo(commits);
    }
}
