package io.github.camelvertica.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.dialect.MultiRowInsert;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes to one table. This class needs only plain SQL, temporary tables and transactions; a dialect overrides what its
 * database lacks or does better. Several loads use one writer at once. No method commits the load, and wherever a table
 * or column is a {@code String}, it is already quoted.
 */
public class TableWriter {
    /** How the name of every staging table starts. */
    public static final String STAGING = "camel_vertica_stage_";

    private record Head(List<TableColumn> columns, String sql) {}

    protected final TargetTable table;

    /** The documents of a route mostly have the same fields. */
    private volatile @Nullable Head latestHead;

    public TableWriter(TargetTable table) {
        this.table = table;
    }

    public final TargetTable table() {
        return table;
    }

    /**
     * Adds rows to a table, such as staging, by the fastest path. An exception from the rows leaves the connection
     * usable.
     *
     * @return how many rows the database says that it took
     */
    public long copy(String into, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        return MultiRowInsert.write(ChangeSql.insertInto(into, columns), columns, rows, session);
    }

    /** The same, into the target. */
    public long append(List<TableColumn> columns, Loader.Rows rows, DialectSession session) throws SQLException {
        return copy(table.sql(), columns, rows, session);
    }

    /** Adds rows to the target with INSERT statements, in which an {@link Loader.Absent} field takes its default. */
    public long insertValues(List<TableColumn> columns, Loader.Rows rows, DialectSession session) throws SQLException {
        Head head = latestHead;
        if (head == null || !head.columns().equals(columns)) {
            head = new Head(columns, insertHead(columns));
            latestHead = head;
        }
        return MultiRowInsert.write(head.sql(), columns, rows, session);
    }

    /** An INSERT into the target, up to its VALUES or query. */
    protected String insertHead(List<TableColumn> columns) {
        return ChangeSql.insertInto(table.sql(), columns);
    }

    /** Whether {@link #insertValues} takes these rows in one statement, and sooner than {@link #append} would. */
    public boolean prefersValues(List<@Nullable Object[]> rows, Dialect dialect) {
        return MultiRowInsert.isOneStatement(rows, table.columns().size(), dialect);
    }

    /** Gives the name of an empty table that only this load sees, and arranges for its end. */
    public String stage(List<TableColumn> columns, DialectSession session) throws SQLException {
        String staging = session.dialect().lexicon().quote(uniqueName(STAGING));
        session.define("CREATE TEMPORARY TABLE " + staging + " " + declarationsOf(columns));
        session.dropAfterwards(staging);
        return staging;
    }

    /** Each column with its type, in parentheses. */
    protected static String declarationsOf(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::declaration).collect(joining(", ", "(", ")"));
    }

    /** The prefix, and then 32 hexadecimal digits that no other name has. */
    public static String uniqueName(String prefix) {
        return prefix + digitsOf(UUID.randomUUID());
    }

    /** A name for staging that is used again, which is the same for the same definition. */
    protected static String stagingNameFor(String definition) {
        return STAGING + digitsOf(UUID.nameUUIDFromBytes(definition.getBytes(UTF_8)));
    }

    private static String digitsOf(UUID id) {
        return id.toString().replace("-", "");
    }

    /** Tells the planner about these columns of staging, where it would otherwise guess badly. */
    public void analyze(String staging, List<TableColumn> columns, DialectSession session) throws SQLException {}

    /**
     * A query for the first staged row, in this order, of each key.
     *
     * @param spare a name that no column has
     */
    public String firstOfEachKey(String staging, String order, String spare) {
        return "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY " + table.keySql() + " ORDER BY " + order
                + ") AS " + spare + " FROM " + staging + ") ranked WHERE " + spare + " = 1";
    }

    /** How a merge of a few rows carries them in its statements, in place of staging; empty if it cannot. */
    public Optional<KeyTable> inlineTable(Dialect dialect) {
        return Optional.empty();
    }

    /** The dialect's table of keys as an {@link #inlineTable}, if it takes every column's type. */
    protected final Optional<KeyTable> keyTableIfPlain(Dialect dialect) {
        return Optional.of(dialect.keyTable())
                .filter(unused -> table.columns().stream()
                        .allMatch(column -> column.type().kind().isPlain()));
    }

    /** Whether two keys are equal in the table exactly when their converted values are equal in Java. */
    public final boolean comparesKeysAsJavaDoes() {
        return table.key().stream()
                .map(TableColumn::type)
                .allMatch(type -> type.kind().hasExactEquality() || comparesTextExactly(type));
    }

    /** Whether two keys of printable ASCII differ in the table if they differ in more than case and padding. */
    public final boolean tellsPlainKeysApart() {
        return table.key().stream()
                .map(TableColumn::type)
                .allMatch(
                        type -> type.kind().hasExactEquality() || (type.kind() == Kind.TEXT && tellsPlainTextApart()));
    }

    /** The same of any text column. Not so where a collation may ignore punctuation, or read digits as numbers. */
    protected boolean tellsPlainTextApart() {
        return false;
    }

    /** Whether a key column of this type is text that is compared with no regard to a collation or to padding. */
    protected boolean comparesTextExactly(SqlType type) {
        return false;
    }

    /**
     * Whether the database may refuse or act on a row for more than a null or a value that does not fit: by a
     * constraint or trigger, for example. If not, nobody can tell that two changes of one row were made as one.
     */
    public boolean judgesRows() {
        return true;
    }

    /**
     * Whether one statement may be refused for changes that would pass one after another, because a row gives up a
     * unique value or a reference.
     */
    public boolean refusesByOrder() {
        return false;
    }

    /** Whether a row may pass only because its statement also writes a later one, which it refers to. */
    public boolean acceptsForwardReferences() {
        return false;
    }

    /** Whether an insert or an {@link #upsert} may be followed by a check that fails it, and so needs a transaction. */
    public boolean checksWrites() {
        return false;
    }

    /** Whether {@link #upsert} may be used. */
    public boolean hasAtomicUpsert() {
        return false;
    }

    /**
     * Merges without the {@link Loader#lock}, in one statement if the rows only write or only delete. It may fail where
     * {@link #merge} would not, as when another writer was quicker, and that is then tried.
     */
    public void upsert(Changes changes, DialectSession session) throws SQLException {
        merge(changes, session);
    }

    public void insert(Changes changes, DialectSession session) throws SQLException {
        statementsFor(changes, session).insert();
    }

    /** Deletes, updates and inserts, under the {@link Loader#lock}. */
    public void merge(Changes changes, DialectSession session) throws SQLException {
        ChangeSql statements = statementsFor(changes, session);
        statements.delete();
        statements.updateAndInsert();
    }

    /**
     * Deletes rows and inserts these, under the {@link Loader#lock}, so that a reader sees both changes or neither. DELETE
     * keeps the table itself, and so its grants, views and storage design.
     *
     * @param window a condition on the table's unqualified columns; null for all rows
     */
    public void replace(Changes changes, @Nullable BoundSql window, DialectSession session) throws SQLException {
        delete(window, session);
        insert(changes, session);
    }

    /** The first half of a {@link #replace}, where there are transactions. */
    public void delete(@Nullable BoundSql window, DialectSession session) throws SQLException {
        session.update(ChangeSql.where(session.sql().text("DELETE FROM " + table.sql()), window));
    }

    protected ChangeSql statementsFor(Changes changes, DialectSession session) {
        return new ChangeSql(table, changes, session);
    }
}
