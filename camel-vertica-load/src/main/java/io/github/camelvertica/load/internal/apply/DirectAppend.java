package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.input.RowConverter;
import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.Loader;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies rows straight into the target, inside the transaction. A COPY gives a column its default for all rows or for
 * none, so rows that leave out other such columns than the first does wait on disk for a COPY of their own.
 */
final class DirectAppend {
    private final Target target;
    private final Keys keys;
    private final LoadConnection connection;
    private final int[] withDefault;
    private @Nullable Object greatestKey;

    DirectAppend(Target target, Keys keys, LoadConnection connection) {
        this.target = target;
        this.keys = keys;
        this.connection = connection;
        withDefault = positions()
                .filter(i -> target.column(i).definition().defaultValue() != null)
                .toArray();
    }

    /** Gives the greatest incremental key. */
    @Nullable
    Object write(Loader.Rows rows, Set<?> firstFieldNames) throws SQLException {
        BitSet usual = new BitSet();
        IntStream.of(withDefault).forEach(usual::set);
        firstFieldNames.stream()
                .mapToInt(name -> target.positionOf(String.valueOf(name)))
                .filter(position -> position >= 0)
                .forEach(usual::clear);
        Set<BitSet> others = new LinkedHashSet<>();
        try (Spool<@Nullable Object[]> waiting = new Spool<>()) {
            copy(
                    usual,
                    sink -> rows.sendTo(row -> {
                        noteKey(row);
                        if (leavesOut(row, usual)) {
                            sink.accept(row);
                        } else {
                            others.add(leftOutBy(row));
                            waiting.add(row);
                        }
                    }));
            for (BitSet leftOut : others) {
                copy(
                        leftOut,
                        sink -> waiting.forEach(row -> {
                            if (leavesOut(row, leftOut)) {
                                sink.accept(row);
                            }
                        }));
            }
        }
        return greatestKey == null
                ? null
                : new Value(target.column(keys.incremental()).type(), greatestKey).toResult();
    }

    private void copy(BitSet leftOut, Loader.Rows rows) throws SQLException {
        int[] sent = positions().filter(position -> !leftOut.get(position)).toArray();
        if (sent.length == 0) {
            rows.sendTo(row -> connection.update("INSERT INTO " + target.sql() + " DEFAULT VALUES"));
            return;
        }
        @Nullable Object[] values = new Object[sent.length];
        connection.copy(
                target.sql(),
                IntStream.of(sent).mapToObj(target::column).toList(),
                sink -> rows.sendTo(row -> {
                    for (int i = 0; i < sent.length; i++) {
                        Object value = row[sent[i]];
                        values[i] = RowConverter.isAbsent(value) ? null : value;
                    }
                    sink.accept(values);
                }));
    }

    private boolean leavesOut(@Nullable Object[] row, BitSet leftOut) {
        for (int position : withDefault) {
            if (RowConverter.isAbsent(row[position]) != leftOut.get(position)) {
                return false;
            }
        }
        return true;
    }

    private BitSet leftOutBy(@Nullable Object[] row) {
        BitSet leftOut = new BitSet();
        IntStream.of(withDefault)
                .filter(position -> RowConverter.isAbsent(row[position]))
                .forEach(leftOut::set);
        return leftOut;
    }

    private void noteKey(@Nullable Object[] row) {
        Object key = keys.hasIncremental() ? row[keys.incremental()] : null;
        if (key != null && !RowConverter.isAbsent(key) && (greatestKey == null || Keys.compare(key, greatestKey) > 0)) {
            greatestKey = key;
        }
    }

    private IntStream positions() {
        return IntStream.range(0, target.columns().size());
    }
}
