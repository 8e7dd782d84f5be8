package io.github.camelvertica.execute.internal.batch;

import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.SessionAdapter;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.ConversionException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import io.github.camelvertica.spi.ValueCheck;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that only this session sees, with a column for each placeholder and one for the round that a row is used in. */
final class StagingTable {
    private static final SqlType ROUND = SqlType.sized(Kind.INTEGER, "", Long.SIZE, 0);

    private final TableWriter writer;
    private final SessionAdapter session;
    private final List<TableColumn> columns;
    private final List<ValueCheck> checks;
    private final String name;
    private long rounds;

    private StagingTable(TableWriter writer, List<TableColumn> columns, SessionAdapter session) throws SQLException {
        this.writer = writer;
        this.columns = columns;
        this.session = session;
        checks = columns.stream().map(session.dialect().tables()::checkFor).toList();
        name = writer.stage(columns, session);
    }

    /** Nothing may have been written in the transaction, since this may commit it. */
    static StagingTable create(TableName target, List<SqlType> types, Session session) throws SQLException {
        Dialect dialect = session.dialect();
        List<TableColumn> columns = new ArrayList<>();
        for (int slot = 0; slot <= types.size(); slot++) {
            SqlType type = slot < types.size() ? types.get(slot) : ROUND;
            ColumnDefinition definition =
                    new ColumnDefinition("#" + slot, dialect.types().castName(type), null, false, false);
            columns.add(new TableColumn(dialect.lexicon().quote(definition.name()), type, definition));
        }
        SessionAdapter own = new SessionAdapter(session);
        TargetTable table =
                new TargetTable(target, target.sql(dialect.lexicon()), List.of(), List.of(), List.of(), null);
        return new StagingTable(dialect.loader().writerFor(table, own), columns, own);
    }

    String name() {
        return name;
    }

    String column(int slot) {
        return columns.get(slot).sql();
    }

    String isRound(long round) {
        return column(columns.size() - 1) + " = " + round;
    }

    /** Empty if a column could not hold its value exactly. */
    @Nullable
    Object[] rowOf(Argument[] arguments) {
        @Nullable Object[] row = new Object[columns.size()];
        for (int slot = 0; slot < arguments.length; slot++) {
            if (!(arguments[slot] instanceof Value value) || !holds(slot, value)) {
                return new Object[0];
            }
            row[slot] = value.content();
        }
        return row;
    }

    private boolean holds(int slot, Value value) {
        try {
            boolean sameType = value.type().equals(columns.get(slot).type());
            if (sameType && value.content() != null) {
                checks.get(slot).check(value.content());
            }
            return sameType;
        } catch (ConversionException e) {
            return false;
        }
    }

    /** Gives the number that stands for the first of these rounds. The rows of earlier ones stay until the commit. */
    long copy(List<@Nullable Object[]> rows, int[] roundOfRow, int count) throws SQLException {
        long first = rounds;
        rounds += count;
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i)[columns.size() - 1] = first + roundOfRow[i];
        }
        long taken = writer.copy(name, columns, Loader.Rows.of(rows), session);
        if (taken != rows.size()) {
            throw session.shortfall(taken, rows.size());
        }
        return first;
    }
}
