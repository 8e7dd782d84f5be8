package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.input.RowConverter;
import io.github.camelvertica.load.internal.schema.ColumnNames;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * A table that exists, as one load's options see it, and the way to write to it.
 *
 * @param withDefault the positions of the columns that have a default
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Destination(
        Target target,
        Keys keys,
        RowConverter converter,
        TableWriter writer,
        int[] withDefault,
        Map<String, String> spareNames) {
    public static Destination of(Load load, Target target, LoadConnection connection) throws SQLException {
        Keys keys = Keys.of(load, target);
        TargetTable table = new TargetTable(
                load.table(),
                target.sql(),
                target.columns(),
                target.definitions(),
                keys.primary().stream().map(target::column).toList(),
                keys.hasIncremental() ? target.column(keys.incremental()) : null);
        TableWriter writer = connection.loader().writerFor(table, connection);
        List<TableColumn> columns = writer.table().columns();
        return new Destination(
                target,
                keys,
                new RowConverter(load, target, keys, connection.tables()),
                writer,
                IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).definition().defaultValue() != null)
                        .toArray(),
                new ConcurrentHashMap<>());
    }

    TargetTable table() {
        return writer.table();
    }

    List<TableColumn> columns() {
        return table().columns();
    }

    /** A quoted name that no column has. */
    String spareName(String purpose, Lexicon lexicon) {
        return spareNames.computeIfAbsent(purpose, unused -> {
            StringBuilder name = new StringBuilder("load_" + purpose);
            while (target.names().own(name.toString()) != ColumnNames.NO_COLUMN) {
                name.append('_');
            }
            return lexicon.quote(name.toString());
        });
    }
}
