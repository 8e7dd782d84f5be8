package io.github.camelvertica.execute;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.dialect.Dialect;
import io.github.camelvertica.document.Document;
import io.github.camelvertica.jdbc.Described;
import io.github.camelvertica.jdbc.Session;
import io.github.camelvertica.jdbc.TypedSql;
import io.github.camelvertica.sql.Slot;
import io.github.camelvertica.sql.SqlTemplate;
import io.github.camelvertica.sql.SqlText;
import io.github.camelvertica.sql.Token;
import io.github.camelvertica.value.Value;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. Its words say how it may be run; whether it gives rows, only the driver says. */
final class ScriptStatement {
    private static final String[] CHANGES = {"INSERT", "UPDATE", "DELETE", "MERGE"};

    private final SqlText text;
    private final SqlTemplate template;
    private final boolean query;
    private final boolean change;
    private final boolean batchable;
    private final boolean commits;
    private final boolean changesSession;
    private final @Nullable InsertRow insertRow;

    /** Read just before the first run, since an earlier statement may make its tables. */
    private final Described<TypedSql> typed;

    ScriptStatement(SqlText text, Dialect dialect) {
        this.text = text;
        template = new SqlTemplate(text);
        Token first = text.first();
        change = first.isAny(CHANGES) || (first.is("WITH") && text.mentions(CHANGES));
        query = !change
                && first.isAny("SELECT", "WITH", "VALUES", "FROM", "TABLE", "SHOW", "(")
                && !text.mentions("INTO");
        batchable = first.isAny(CHANGES) && !text.mentions("RETURNING");
        commits = dialect.commits(text);
        changesSession = SessionSettings.areChangedBy(text);
        insertRow = dialect.traits().valuesPerInsert() > 0 ? InsertRow.of(text) : null;
        TypedSql.Converter converter = query ? Value::toCompare : Value::toWrite;
        typed = new Described<>(session -> TypedSql.describe(template, converter, session));
    }

    SqlText text() {
        return text;
    }

    List<Slot> slots() {
        return template.slots();
    }

    TypedSql typed(Session session) throws SQLException {
        return typed.get(session);
    }

    BoundSql bind(Document document, boolean missingAsNull, Session session) throws SQLException {
        TypedSql sql = typed(session);
        return sql.write(sql.arguments(document, missingAsNull), session.sql());
    }

    /** Whether it only reads, unless a function that it calls writes. */
    boolean isQuery() {
        return query;
    }

    /** Whether it changes rows, so that its update count means something. */
    boolean isChange() {
        return change;
    }

    /** Whether its words show that it gives rows. */
    boolean givesRows() {
        return query || (change && text.mentions("RETURNING"));
    }

    /** Whether it changes rows and gives none back. */
    boolean isBatchable() {
        return batchable;
    }

    boolean commits() {
        return commits;
    }

    /** Null unless many documents can share one statement. */
    @Nullable
    InsertRow insertRow() {
        return insertRow;
    }

    boolean changesSession() {
        return changesSession;
    }
}
