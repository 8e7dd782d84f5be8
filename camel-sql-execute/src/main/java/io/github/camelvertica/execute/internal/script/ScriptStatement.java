package io.github.camelvertica.execute.internal.script;

import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Code;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.Traits;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One statement of a script. Its words say how it may be run; whether it gives rows, only the driver says. */
public final class ScriptStatement {
    static final String[] CHANGES = {"INSERT", "UPDATE", "DELETE", "MERGE"};

    /** The keywords and aggregates that stand before a bracket in a query. */
    private static final String[] READING =
            "SELECT FROM JOIN ON USING AS EXISTS ANY ALL UNION VALUES OVER FILTER BY WHEN THEN ELSE COUNT SUM MIN MAX AVG"
                    .split(" ");

    private final SqlText text;
    private final Code code;
    private final Leftovers leftovers;
    private final SqlTemplate template;
    private final boolean query;
    private final boolean onlyReads;
    private final boolean change;
    private final boolean returning;
    private final boolean givesRows;
    private final boolean commits;
    private final @Nullable InsertRow insertRow;
    private final @Nullable KeyedChange keyedChange;

    /** Read just before the first run, since an earlier statement may make its tables. */
    private final CachedMetadata<TypedSql> typed = new CachedMetadata<>(this::describe);

    ScriptStatement(SqlText text, Dialect dialect) {
        this.text = text;
        code = new Code(text);
        leftovers = new Leftovers(code, dialect.sessions());
        template = new SqlTemplate(text);
        // Now, before an earlier statement has run or :#in has been looked for.
        template.refuseCamelSqlSyntax();
        Token first = text.first();
        change = first.isAny(CHANGES) || (first.is("WITH") && text.mentions(CHANGES));
        query = !change
                && first.isAny("SELECT", "WITH", "VALUES", "FROM", "TABLE", "SHOW", "(")
                && !text.mentions("INTO");
        // A database without transactions has no function that writes.
        onlyReads = query
                && (InsertRow.callsOnlyHarmlessFunctions(code, READING)
                        || !dialect.traits().has(Traits.Trait.TRANSACTIONS));
        returning = change && !code.outermost("RETURNING").isEmpty();
        givesRows = query || (change && text.mentions("RETURNING"));
        commits = dialect.commits(text);
        insertRow = InsertRow.of(text);
        keyedChange = KeyedChange.of(text);
    }

    SqlText text() {
        return text;
    }

    Code code() {
        return code;
    }

    Leftovers leftovers() {
        return leftovers;
    }

    public List<Slot> slots() {
        return template.slots();
    }

    public TypedSql typed(Session session) throws SQLException {
        return typed.get(session);
    }

    /** Its types as this session sees them now, which no other may use. */
    TypedSql describe(Session session) throws SQLException {
        return TypedSql.describe(template, query ? Value::toCompare : Value::toWrite, session);
    }

    public CachedMetadata<TypedSql> metadata() {
        return typed;
    }

    /** Whether it only reads, unless a function that it calls writes. */
    public boolean isQuery() {
        return query;
    }

    /** Whether it is a query that calls no function which might write. */
    boolean onlyReads() {
        return onlyReads;
    }

    /** Whether it changes rows, so that its update count means something. */
    public boolean isChange() {
        return change;
    }

    /** Whether it gives a row for each that it changes. */
    boolean isReturning() {
        return returning;
    }

    /** Whether its words show that it gives rows. */
    public boolean givesRows() {
        return givesRows;
    }

    /** Whether it changes rows and gives none back. */
    public boolean isBatchable() {
        return code.at(0).isAny(CHANGES) && !returning;
    }

    boolean commits() {
        return commits;
    }

    /** Whether it may make a table, or change one or a type. */
    boolean defines() {
        return (code.at(0)
                                .isAny(
                                        "CREATE", "ALTER", "DROP", "REPLACE", "RESTORE", "IMPORT", "ATTACH", "DETACH",
                                        "DO", "BEGIN")
                        && !code.at(1).is("SESSION"))
                || (code.at(0).isAny("SELECT", "WITH") && !query && !change);
    }

    /** The tables that it may write to, as {@link TableChanges} names them. */
    Set<String> written() {
        if (query || leftovers.makesTemporary() || code.at(0).isAny("SET", "RESET", "USE")) {
            return Set.of();
        }
        return change ? WrittenTables.ofChange(code) : WrittenTables.ofOther(code);
    }

    /** Null unless it adds one row, and reads no other. */
    public @Nullable InsertRow insertRow() {
        return insertRow;
    }

    /** Null unless it touches only the rows of one key. */
    public @Nullable RowKey rowKey() {
        return keyedChange != null ? keyedChange.key() : RowKey.ofUpsert(text);
    }

    /** The table of its {@link #insertRow} or {@link #rowKey}; null if it has neither. */
    public @Nullable TableName table() {
        RowKey key = rowKey();
        return insertRow != null ? insertRow.table() : key != null ? key.table() : null;
    }

    public @Nullable KeyedChange keyedChange() {
        return keyedChange;
    }
}
