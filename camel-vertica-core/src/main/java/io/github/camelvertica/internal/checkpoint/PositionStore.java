package io.github.camelvertica.internal.checkpoint;

import io.github.camelvertica.internal.sql.TableName;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Where a consumer keeps its one position. */
public interface PositionStore {
    Checkpoint checkpoint();

    /** Null if none is stored. */
    @Nullable
    String read();

    /** @throws StatementException if the position is no longer the one that the move is from */
    void move(Move move);

    /** Whether it is this table of this database, so that a write there can move the position in its own transaction. */
    default boolean isIn(DataSource dataSource, TableName table) {
        return false;
    }
}
