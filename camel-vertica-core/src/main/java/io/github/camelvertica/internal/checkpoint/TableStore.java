package io.github.camelvertica.internal.checkpoint;

import io.github.camelvertica.internal.jdbc.Database;
import io.github.camelvertica.internal.jdbc.Intent;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.TableName;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A consumer's position in a checkpoint table. */
public record TableStore(CheckpointTable table, Database database) implements PositionStore {
    @Override
    public Checkpoint checkpoint() {
        return table.checkpoint();
    }

    @Override
    public @Nullable String read() {
        return database.run(Intent.SINGLE, session -> table.read(List.of(Checkpoint.NO_KEY), session))
                .get(Checkpoint.NO_KEY);
    }

    @Override
    public void move(Move move) {
        database.run(Intent.TRANSACTION, session -> {
            table.moveWithCommit(List.of(move), () -> {}, () -> {}, session);
            return move;
        });
    }

    @Override
    public boolean isIn(DataSource dataSource, TableName name) {
        Lexicon lexicon = database.dialect().lexicon();
        return database.changes().equals(TableChanges.of(dataSource))
                && name.sql(lexicon).equals(table.name().sql(lexicon));
    }
}
