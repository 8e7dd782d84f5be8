package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A merge of rows that are all in memory. Where the database can, it is one statement that carries them and locks no
 * table. Otherwise each of its {@link Waves} is staged.
 */
final class SmallMerge {
    /** More statements than this cost more than staging the rows and having the database combine them. */
    private static final int MOST_STATEMENTS = 8;

    /** @param distinct whether no key repeats among the rows */
    private record Wave(List<@Nullable Object[]> rows, boolean distinct, boolean inline) {}

    private final Destination destination;
    private final TableWriter writer;
    private final LoadConnection connection;
    private final List<Wave> waves = new ArrayList<>();

    /** @param stepwise as for {@link Waves#combinable} */
    SmallMerge(Destination destination, List<@Nullable Object[]> rows, boolean stepwise, LoadConnection connection) {
        this.destination = destination;
        this.connection = connection;
        writer = destination.writer();
        if (rows.size() == 1) {
            waves.add(distinctWave(rows));
            return;
        }
        Waves cutter = new Waves(destination);
        for (List<@Nullable Object[]> run : cutter.combinable(rows, stepwise)) {
            List<Wave> distinct =
                    cutter.distinct(run).stream().map(this::distinctWave).toList();
            boolean cheap = distinct.size() == 1
                    || (!distinct.isEmpty()
                            && distinct.size() <= MOST_STATEMENTS
                            && distinct.stream().allMatch(Wave::inline));
            waves.addAll(cheap ? distinct : List.of(new Wave(run, false, false)));
        }
    }

    private Wave distinctWave(List<@Nullable Object[]> rows) {
        return new Wave(rows, true, InlineRows.fit(destination, rows, connection.dialect()));
    }

    /** How often it changes the table. More than once takes a transaction. */
    int waveCount() {
        return waves.size();
    }

    boolean canUpsert() {
        return writer.hasAtomicUpsert() && waves.stream().allMatch(Wave::distinct);
    }

    /** Without the table's lock. It may fail where {@link #merge} would not. */
    void upsert() throws SQLException {
        for (Wave wave : waves) {
            if (waves.size() > 1 || !wave.inline() || writer.checksWrites() || isMixed(wave)) {
                connection.transaction().open();
            }
            writer.upsert(wave.inline() ? inline(wave) : staged(wave).all(), connection);
        }
    }

    private static boolean isMixed(Wave wave) {
        boolean first = Deletion.is(wave.rows().get(0));
        return wave.rows().stream().anyMatch(row -> Deletion.is(row) != first);
    }

    void merge() throws SQLException {
        connection.begin();
        for (Wave wave : waves) {
            if (wave.distinct()) {
                Changes changes = wave.inline() ? inline(wave) : staged(wave).all();
                connection.lock(destination.table());
                writer.merge(changes, connection);
            } else {
                staged(wave).merge();
            }
        }
    }

    private Changes inline(Wave wave) {
        return InlineRows.of(destination, wave.rows(), connection.dialect());
    }

    private StagedRows staged(Wave wave) throws SQLException {
        return StagedRows.of(destination, Loader.Rows.of(wave.rows()), connection);
    }
}
