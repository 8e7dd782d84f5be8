package io.github.camelvertica.load.internal.apply;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.input.Spool;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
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

    /** A string, a number or a truth value, as a catalog shows it: perhaps in parentheses, and with a cast. */
    private static final Pattern LITERAL =
            Pattern.compile("(?i)\\(?(('[^']*')+|-? ?\\d[\\d.e+-]*|true|false)\\)?(::[\\w ]+(\\([\\d, ]+\\))?)?\\)?");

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

    /** @param first a row like most of them */
    void write(Loader.Rows rows, @Nullable Object[] first) throws SQLException {
        BitSet usual = leftOutBy(first);
        try (Spool<@Nullable Object[]> waiting = new Spool<>()) {
            copy(
                    usual,
                    sink -> rows.sendTo(row -> {
                        if (leavesOut(row, usual)) {
                            sink.accept(row);
                        } else {
                            waiting.add(row);
                        }
                    }));
            Loader.Rows rest = sink -> waiting.forEach(sink::accept);
            if (copyEachWay(rest, MOST_FURTHER_COPIES)) {
                return;
            } else if (connection.canStageLate()) {
                destination
                        .writer()
                        .insert(StagedRows.of(destination, rest, connection).all(), connection);
                return;
            }
            Loader.Rows filled = withConstantDefaults(rest);
            if (!copyEachWay(filled, MOST_COPIES_WITHOUT_STAGING)) {
                insertValues(positions().toArray(), filled);
            }
        }
    }

    /** False, with nothing written, if the rows leave defaults out in more ways than this. It reads them several times. */
    private boolean copyEachWay(Loader.Rows rows, int most) throws SQLException {
        Set<BitSet> ways = new LinkedHashSet<>();
        rows.sendTo(row -> {
            if (ways.size() <= most) {
                ways.add(leftOutBy(row));
            }
        });
        if (ways.size() > most) {
            return false;
        }
        for (BitSet leftOut : ways) {
            copy(
                    leftOut,
                    sink -> rows.sendTo(row -> {
                        if (leavesOut(row, leftOut)) {
                            sink.accept(row);
                        }
                    }));
        }
        return true;
    }

    /** Asks the database for the defaults that are the same for every row, and puts them in place of absent fields. */
    private Loader.Rows withConstantDefaults(Loader.Rows rows) throws SQLException {
        int[] constant = IntStream.of(withDefault)
                .filter(position -> hasConstantDefault(destination.columns().get(position)))
                .toArray();
        if (constant.length == 0) {
            return rows;
        }
        List<TableColumn> columns = columnsAt(constant);
        @Nullable
        Object[] defaults = connection
                .query(IntStream.range(0, constant.length)
                        .mapToObj(i -> ChangeSql.castDefault(columns.get(i), connection.dialect()) + " AS default_" + i)
                        .collect(joining(", ", "SELECT ", "")))
                .get(0);
        Arrays.setAll(
                defaults, i -> Value.convert(columns.get(i).type(), defaults[i]).content());
        return sink -> rows.sendTo(row -> {
            @Nullable Object[] filled = row.clone();
            for (int i = 0; i < constant.length; i++) {
                if (row[constant[i]] instanceof Loader.Absent) {
                    filled[constant[i]] = defaults[i];
                }
            }
            sink.accept(filled);
        });
    }

    private static boolean hasConstantDefault(TableColumn column) {
        return column.type().kind().isPlain()
                && LITERAL.matcher(String.valueOf(column.definition().defaultValue()))
                        .matches();
    }

    /**
     * Inserts a few rows with one statement, which names only the columns that some have a field for. False, with nothing
     * written, if the bulk path suits them better.
     */
    boolean insertAtOnce(List<@Nullable Object[]> rows) throws SQLException {
        if (!destination.writer().prefersValues(rows, connection.dialect())) {
            return false;
        } else if (destination.writer().checksWrites()) {
            connection.transaction().open();
        }
        BitSet supplied = new BitSet();
        for (@Nullable Object[] row : rows) {
            for (int i = 0; i < row.length; i++) {
                if (!(row[i] instanceof Loader.Absent)) {
                    supplied.set(i);
                }
            }
        }
        insertValues(supplied.stream().toArray(), Loader.Rows.of(rows));
        return true;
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
