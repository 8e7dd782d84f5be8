package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.jdbc.Blame;
import io.github.camelvertica.internal.jdbc.ControlRun;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TableRules;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.ErrorKind;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells a document that the database refuses from SQL that it would refuse with any document. It serves one attempt. */
public final class SqlFaults {
    /** These make a value of a null or of no rows, so a control run with nulls could fail as only some documents do. */
    private static final String[] REPLACE_NULLS = {
        "COUNT",
        "COUNT_IF",
        "EXISTS",
        "COALESCE",
        "NVL",
        "NVL2",
        "IFNULL",
        "ISNULL",
        "ZEROIFNULL",
        "DECODE",
        "CASE",
        "IS",
        "CONCAT",
        "GREATEST",
        "LEAST"
    };

    private final Script script;
    private final Session session;
    private final Map<Integer, ControlRun> controls = new HashMap<>();
    private final Map<TableName, TableRules> rules = new HashMap<>();

    public SqlFaults(Script script, Session session) {
        this.script = script;
        this.session = session;
    }

    public TableRules rulesOf(TableName table) throws SQLException {
        TableRules known = rules.get(table);
        if (known == null) {
            known = TableRules.read(table, session);
            rules.put(table, known);
        }
        return known;
    }

    /**
     * Throws, with the blame on the SQL, if no document could avoid this refusal. Without savepoints it may roll back.
     *
     * @param index of the statement that was refused; -1 if it was the commit
     */
    public void check(StatementException refusal, int index, @Nullable TypedSql typed) throws SQLException {
        if (!Blame.isDocuments(refusal) || !(refusal.getCause() instanceof SQLException cause)) {
            return;
        }
        List<ScriptStatement> soFar =
                index < 0 ? script.statements() : script.statements().subList(0, index + 1);
        ScriptStatement statement = soFar.get(soFar.size() - 1);
        if (soFar.stream().allMatch(earlier -> earlier.slots().isEmpty())) {
            throw StatementException.of(ErrorKind.INVALID_SQL, cause, true);
        } else if (index < 0 || typed == null) {
            return;
        }
        InsertRow insert = statement.insertRow();
        if (refusal.getKind() == ErrorKind.BAD_VALUE) {
            checkByControlRun(refusal, statement, index, typed);
        } else if (insert != null && refusal.getKind() != ErrorKind.DUPLICATE_KEY) {
            checkColumnsWithoutPlaceholder(refusal.getKind(), cause, insert);
        }
    }

    private void checkByControlRun(StatementException refusal, ScriptStatement statement, int index, TypedSql typed)
            throws SQLException {
        if (statement.commits()
                || !(statement.isQuery() || statement.isChange())
                || (statement.text().mentions(REPLACE_NULLS)
                        && !statement.slots().isEmpty())) {
            return;
        }
        StatementException verdict = controls.computeIfAbsent(index, unused -> controlOf(statement, typed))
                .confirm(refusal, session);
        if (!Blame.isDocuments(verdict)) {
            throw verdict;
        }
    }

    private ControlRun controlOf(ScriptStatement statement, TypedSql typed) {
        InsertRow insert = statement.insertRow();
        if (insert != null && insert.selectable() && !session.transaction().canUndo()) {
            return new ControlRun("SELECT "
                    + new TypedSql(insert.values(), typed.types(), Value::toWrite).withNulls(session.dialect()));
        }
        return new ControlRun(typed.withNulls(session.dialect()), statement.isChange());
    }

    private void checkColumnsWithoutPlaceholder(ErrorKind kind, SQLException cause, InsertRow insert)
            throws SQLException {
        TableRules table = rulesOf(insert.table());
        Map<String, InsertRow.Item> items =
                insert.itemsByColumn(table, session.dialect().lexicon());
        Map<String, InsertRow.Source> sources = new HashMap<>();
        for (ColumnDefinition column : items.isEmpty() ? List.<ColumnDefinition>of() : table.columns()) {
            sources.put(column.name(), sourceOf(column, items.get(column.name())));
        }
        for (Constraint constraint : table.constraints()) {
            List<InsertRow.Source> own = constraint.columns().stream()
                    .map(column -> sources.getOrDefault(column, InsertRow.Source.DOCUMENT))
                    .toList();
            boolean broken = constraint.isNotNull()
                    ? own.contains(InsertRow.Source.NULL)
                    : constraint.refusal() == kind
                            && !own.contains(InsertRow.Source.DOCUMENT)
                            && isNamed(constraint, cause);
            if (broken) {
                String rule = constraint.isNotNull() ? "NOT NULL" : constraint.name();
                throw StatementException.of(ErrorKind.INVALID_SQL, cause, false)
                        .withDetail("What it gives " + String.join(" and ", constraint.columns()) + " breaks " + rule
                                + ", whatever the document.");
            }
        }
    }

    private static InsertRow.Source sourceOf(ColumnDefinition column, InsertRow.@Nullable Item item) {
        if (column.generated()) {
            // It may be worked out from the document's values.
            return InsertRow.Source.DOCUMENT;
        }
        InsertRow.Source source = item == null ? InsertRow.Source.DEFAULT : item.source();
        return source == InsertRow.Source.DEFAULT && column.defaultValue() == null && !column.identity()
                ? InsertRow.Source.NULL
                : source;
    }

    private static boolean isNamed(Constraint constraint, SQLException error) {
        String message = String.valueOf(error.getMessage());
        return message.contains('"' + constraint.name() + '"')
                || (constraint.rule() instanceof Constraint.Check check
                        && message.contains("CHECK(" + check.condition() + ")"));
    }
}
