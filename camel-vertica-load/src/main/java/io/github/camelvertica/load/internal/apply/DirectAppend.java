package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies rows straight into the target, inside the transaction. A COPY gives a column its default for all rows or for
 * none, so rows that leave out other such columns than the first does wait on disk until the others are in.
 */
final class DirectAppend {
    /** Rows that leave defaults out in more ways than this are not worth a COPY for each way. */
    private static final int MOST_FURTHER_COPIES = 3;

    /** The same where they cannot be staged. Their INSERTs would be many, and a database may limit a transaction's. */
    private static final int MOST_COPIES_WITHOUT_STAGING = 256;

    private final Destination destination;
    private final LoadConnection connection;
    private final int[] withDefault;

    DirectAppend(Destination destination, LoadConnection connection) {
        this.destination = destination;
        this.connection = connection;
        withDefault = destination.withDefault();
    }

    /** Whether one COPY takes all these rows. */
    boolean areAlike(List<@Nullable Object[]> rows) {
        return rows.stream().map(this::leftOutBy).distinct().limit(2).count() <= 1;
    }

    /** Whether staging can be made with no commit, and so after other writes. */
    boolean canStageLate() {
        return connection.canUndo("CREATE TEMPORARY TABLE staging (n INT)");
    }

    /**
     * @param first a row like most of them
     * @param beforeManyCopies may throw, to have the load start again with staging
     */
    void write(Loader.Rows rows, @Nullable Object[] first, Runnable beforeManyCopies) throws SQLException {
        BitSet usual = leftOutBy(first);
        boolean canStageLate = canStageLate();
        int mostCopies = canStageLate ? MOST_FURTHER_COPIES : MOST_COPIES_WITHOUT_STAGING;
        Set<BitSet> others = new LinkedHashSet<>();
        try (Spool<@Nullable Object[]> waiting = new Spool<>()) {
            copy(
                    usual,
                    sink -> rows.sendTo(row -> {
                        if (leavesOut(row, usual)) {
                            sink.accept(row);
                        } else {
                            waiting.add(row);
                            if (others.size() <= mostCopies
                                    && others.add(leftOutBy(row))
                                    && others.size() > MOST_FURTHER_COPIES
                                    && !canStageLate) {
                                beforeManyCopies.run();
                            }
                        }
                    }));
            Loader.Rows rest = sink -> waiting.forEach(sink::accept);
            if (others.size() <= mostCopies) {
                for (BitSet leftOut : others) {
                    copy(
                            leftOut,
                            sink -> rest.sendTo(row -> {
                                if (leavesOut(row, leftOut)) {
                                    sink.accept(row);
                                }
                            }));
                }
            } else if (canStageLate) {
                destination
                        .writer()
                        .insert(StagedRows.of(destination, rest, connection).all(), connection);
            } else {
                insertValues(positions().toArray(), rest);
            }
        }
    }

    /** Inserts a few rows with one statement, which names only the columns that some have a field for. */
    void insertAtOnce(List<@Nullable Object[]> rows) throws SQLException {
        BitSet supplied = new BitSet();
        for (@Nullable Object[] row : rows) {
            for (int i = 0; i < row.length; i++) {
                if (!(row[i] instanceof Loader.Absent)) {
                    supplied.set(i);
                }
            }
        }
        insertValues(supplied.stream().toArray(), Loader.Rows.of(rows));
    }

    private void insertValues(int[] sent, Loader.Rows rows) throws SQLException {
        connection.writeAll(
                only(sent, rows, Loader.Absent.FIELD),
                counted -> destination.writer().insertValues(columnsAt(sent), counted, connection));
    }

    private void copy(BitSet leftOut, Loader.Rows rows) throws SQLException {
        int[] sent = positions().filter(position -> !leftOut.get(position)).toArray();
        connection.writeAll(
                only(sent, rows, null), counted -> destination.writer().append(columnsAt(sent), counted, connection));
    }

    private List<TableColumn> columnsAt(int[] positions) {
        List<TableColumn> all = destination.columns();
        return positions.length == all.size()
                ? all
                : IntStream.of(positions).mapToObj(all::get).toList();
    }

    private static Loader.Rows only(int[] positions, Loader.Rows rows, @Nullable Object whenAbsent) {
        @Nullable Object[] values = new Object[positions.length];
        return sink -> rows.sendTo(row -> {
            for (int i = 0; i < positions.length; i++) {
                Object value = row[positions[i]];
                values[i] = value instanceof Loader.Absent ? whenAbsent : value;
            }
            sink.accept(values);
        });
    }

    private boolean leavesOut(@Nullable Object[] row, BitSet leftOut) {
        for (int position : withDefault) {
            if (row[position] instanceof Loader.Absent != leftOut.get(position)) {
                return false;
            }
        }
        return true;
    }

    private BitSet leftOutBy(@Nullable Object[] row) {
        BitSet leftOut = new BitSet();
        IntStream.of(withDefault)
                .filter(position -> row[position] instanceof Loader.Absent)
                .forEach(leftOut::set);
        return leftOut;
    }

    private IntStream positions() {
        return IntStream.range(0, destination.columns().size());
    }
}
