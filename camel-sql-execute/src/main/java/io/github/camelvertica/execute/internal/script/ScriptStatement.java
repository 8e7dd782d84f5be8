package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Dialect;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. Its words say how it may be run; whether it gives rows, only the driver says. */
public final class ScriptStatement {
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
    private final CachedMetadata<TypedSql> typed;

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
        typed = new CachedMetadata<>(session -> TypedSql.describe(template, converter, session));
    }

    SqlText text() {
        return text;
    }

    public List<Slot> slots() {
        return template.slots();
    }

    public TypedSql typed(Session session) throws SQLException {
        return typed.get(session);
    }

    public BoundSql bind(Document document, boolean missingAsNull, Session session) throws SQLException {
        TypedSql sql = typed(session);
        return sql.write(sql.arguments(document, missingAsNull), session.sql());
    }

    /** Whether it only reads, unless a function that it calls writes. */
    public boolean isQuery() {
        return query;
    }

    /** Whether it changes rows, so that its update count means something. */
    public boolean isChange() {
        return change;
    }

    /** Whether its words show that it gives rows. */
    public boolean givesRows() {
        return query || (change && text.mentions("RETURNING"));
    }

    /** Whether it changes rows and gives none back. */
    public boolean isBatchable() {
        return batchable;
    }

    boolean commits() {
        return commits;
    }

    /** Null unless many documents can share one statement. */
    @Nullable
    public InsertRow insertRow() {
        return insertRow;
    }

    public boolean changesSession() {
        return changesSession;
    }

    public CachedMetadata<TypedSql> metadata() {
        return typed;
    }
}
