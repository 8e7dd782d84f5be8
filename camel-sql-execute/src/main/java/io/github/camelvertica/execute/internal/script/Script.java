package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.spi.Dialect;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An endpoint's statements, as one database reads them. */
public final class Script {

    /** Holds the script that equal endpoints share, and with it the types that they have learnt. */
    public static final class Shared {
        private final SqlSource source;
        private @Nullable Script script;

        public Shared(SqlSource source) {
            this.source = source;
        }

        public synchronized Script script(Dialect dialect) {
            if (script == null) {
                script = new Script(source, dialect);
            }
            return script;
        }
    }

    private final List<ScriptStatement> statements;
    private final List<Placeholder> placeholders;
    private final Set<String> written;
    private final Cleanup cleanup;
    private final boolean commits;
    private final boolean changesTables;
    private final boolean changesWhatNamesMean;

    Script(SqlSource source, Dialect dialect) {
        statements = split(source, dialect).stream()
                .map(text -> new ScriptStatement(text, dialect))
                .toList();
        placeholders = statements.stream()
                .flatMap(statement -> statement.slots().stream())
                .map(Slot::placeholder)
                .toList();
        written = statements.stream()
                .flatMap(statement -> statement.written().stream())
                .collect(Collectors.toUnmodifiableSet());
        cleanup = new Cleanup(statements, dialect);
        commits = statements.stream().anyMatch(ScriptStatement::commits);
        changesTables = statements.stream()
                .anyMatch(statement -> statement.defines() && !cleanup.isOnlyAboutTemporary(statement));
        changesWhatNamesMean = statements.size() > 1
                && statements.stream().anyMatch(statement -> statement.defines() || setsSchema(statement));
    }

    private static boolean setsSchema(ScriptStatement statement) {
        String sql = statement.text().toString().toLowerCase(Locale.ROOT);
        Token first = statement.text().first();
        return first.is("USE")
                || sql.contains("search_path")
                || (first.is("SET") && statement.text().mentions("SCHEMA", "ROLE", "AUTHORIZATION"));
    }

    /** @throws IllegalArgumentException if there is no statement, or one that a script cannot run */
    public static List<SqlText> split(SqlSource source, Dialect dialect) {
        List<SqlText> statements = ClientScripts.statementsOf(source, dialect);
        if (statements.isEmpty()) {
            throw new IllegalArgumentException("sql has no statement in it.");
        } else if (statements.stream().anyMatch(Script::controlsTransaction)) {
            // We could no longer say what stayed committed,
            // and an error could leave a pooled connection in a transaction.
            throw new IllegalArgumentException(
                    "sql cannot begin or end a transaction itself. Leave BEGIN and COMMIT out:"
                            + " a script is one transaction, and with autoCommit=true each statement commits alone.");
        }
        return statements;
    }

    private static boolean controlsTransaction(SqlText statement) {
        Token first = statement.first();
        return first.isAny("COMMIT", "END", "ABORT")
                || (first.is("ROLLBACK") && !statement.mentions("TO"))
                || (first.is("START") && statement.mentions("TRANSACTION"))
                || (first.is("BEGIN") && !statement.mentions("END"))
                || (first.is("SET") && statement.mentions("AUTOCOMMIT"));
    }

    public List<ScriptStatement> statements() {
        return statements;
    }

    /** The statement, if there is just one. */
    public @Nullable ScriptStatement only() {
        return statements.size() == 1 ? statements.get(0) : null;
    }

    public ScriptStatement last() {
        return statements.get(statements.size() - 1);
    }

    public List<Placeholder> placeholders() {
        return placeholders;
    }

    public Set<String> written() {
        return written;
    }

    public int mostWritesToOneTable() {
        Map<String, Integer> writes = new HashMap<>();
        statements.stream()
                .filter(ScriptStatement::isChange)
                .flatMap(statement -> statement.written().stream())
                .forEach(table -> writes.merge(table, 1, Integer::sum));
        return writes.values().stream().max(Integer::compare).orElse(0);
    }

    public Cleanup cleanup() {
        return cleanup;
    }

    /** Whether a statement of it commits whatever came before. */
    public boolean commits() {
        return commits;
    }

    /** Whether it may change the columns or types of a table that others see. */
    public boolean changesTables() {
        return changesTables;
    }

    /** The types of one of its statements. After its own DDL they are not what they were, nor yet what others see. */
    TypedSql typed(ScriptStatement statement, Session session) throws SQLException {
        return changesWhatNamesMean ? statement.describe(session) : statement.typed(session);
    }

    /** Checks what can be checked without running anything, and gives the last statement's columns. */
    public Columns validate(Session session) throws SQLException {
        Columns columns = Columns.NONE;
        for (ScriptStatement statement : statements) {
            if (!statement.isQuery() && !statement.isChange()) {
                // What follows may need the tables that this one makes.
                return Columns.NONE;
            }
            Columns described = statement.typed(session).columns(session);
            columns = statement.isBatchable() ? Columns.NONE : described;
        }
        Execution.checkLabels(columns);
        return columns;
    }
}
