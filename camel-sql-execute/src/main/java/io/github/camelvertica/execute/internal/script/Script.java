package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.uri.SqlSource;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.spi.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An endpoint's statements, as one database reads them. */
public record Script(List<ScriptStatement> statements, List<Placeholder> placeholders, Set<String> written) {
    /** Holds the script that equal endpoints share, and with it the types that they have learnt. */
    public static final class Shared {
        private final SqlSource source;
        private @Nullable Script script;

        public Shared(SqlSource source) {
            this.source = source;
        }

        public synchronized Script script(Dialect dialect) {
            if (script == null) {
                script = of(source, dialect);
            }
            return script;
        }
    }

    static Script of(SqlSource source, Dialect dialect) {
        List<ScriptStatement> statements = new ArrayList<>();
        split(source, dialect.lexicon()).forEach(text -> statements.add(new ScriptStatement(text, dialect)));
        return new Script(
                List.copyOf(statements),
                statements.stream()
                        .flatMap(statement -> statement.slots().stream())
                        .map(Slot::placeholder)
                        .toList(),
                statements.stream()
                        .filter(statement -> !statement.isQuery())
                        .flatMap(statement -> statement.text().names().stream())
                        .collect(Collectors.toUnmodifiableSet()));
    }

    /** @throws IllegalArgumentException if there is no statement, or one that begins or ends a transaction */
    public static List<SqlText> split(SqlSource source, Lexicon lexicon) {
        List<SqlText> statements = source.scan(lexicon).statements();
        if (statements.isEmpty()) {
            throw new IllegalArgumentException("sql has no statement in it.");
        } else if (statements.stream().anyMatch(Script::controlsTransaction)) {
            // We could no longer say what stayed committed, and an error could leave a pooled connection in a
            // transaction.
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

    /** The statement, if there is just one. */
    @Nullable
    public ScriptStatement only() {
        return statements.size() == 1 ? statements.get(0) : null;
    }

    /** Whether a statement of it commits whatever came before. */
    public boolean commits() {
        return statements.stream().anyMatch(ScriptStatement::commits);
    }

    public boolean changesSession() {
        return statements.stream().anyMatch(ScriptStatement::changesSession);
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
