package io.github.camelvertica.internal.jdbc;

import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A table's columns, and the constraints that are sure to refuse a row. The database may enforce others too. */
public record TableRules(TableName table, List<ColumnDefinition> columns, List<Constraint> constraints) {

    /** Reads the catalog. A table that it does not show, or that a load could not describe, has no columns and no rules. */
    public static TableRules read(TableName table, Session session) throws SQLException {

        DialectSession catalog = new SessionAdapter(session);
        try {
            return session.transaction().undoingOnFailure(() -> {
                List<ColumnDefinition> columns = session.dialect().tables().describe(table, catalog);
                List<Constraint> constraints = new ArrayList<>();
                columns.stream()
                        .filter(ColumnDefinition::required)
                        .forEach(column -> constraints.add(Constraint.notNull(column.name())));
                constraints.addAll(session.dialect().constraints(table, catalog));
                return new TableRules(table, columns, constraints);
            });
        } catch (StatementException e) {
            if (e.getKind() != ErrorKind.OTHER || e.getCause() != null) {
                throw e;
            }
            return new TableRules(table, List.of(), List.of());
        }
    }

    /** The column that the database takes this name for. */
    public Optional<ColumnDefinition> column(Name name, Lexicon lexicon) {
        return columns.stream()
                .filter(column -> name.finds(column.name(), lexicon))
                .findFirst();
    }

    /** Whether the table is known, and none of these constraints makes a row refer to another of it. */
    public boolean refersOnlyToOthers() {
        return !columns.isEmpty() && constraints.stream().noneMatch(TableRules::refersToOwnTable);
    }

    /** Asks only for the constraints, which costs nothing on a database that enforces none. */
    public static boolean refersToItself(TableName table, Session session) throws SQLException {
        return session.dialect().constraints(table, new SessionAdapter(session)).stream()
                .anyMatch(TableRules::refersToOwnTable);
    }

    private static boolean refersToOwnTable(Constraint constraint) {
        return constraint.rule() instanceof Constraint.Reference reference && reference.table() == null;
    }

    /** The rules that do not look at the table's other rows. */
    public TableRules withoutUniques() {
        return without(Constraint::isUnique);
    }

    public TableRules without(Predicate<Constraint> unwanted) {
        return new TableRules(
                table, columns, constraints.stream().filter(unwanted.negate()).toList());
    }
}
