package io.github.camelvertica.internal.dialect;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements that apply a load's rows to its table, in standard SQL, and the clauses that they are made of. */
public class ChangeSql {
    /** As a column's default: the database has one, but gives it only to an INSERT that leaves the column out. */
    public static final String UNSPOKEN_DEFAULT = "DEFAULT";

    private static final Pattern STRING = Pattern.compile("'[^']*'");

    /** The rows that meet the condition are inserted with these columns. */
    public record Insertion(String condition, List<TableColumn> columns) {}

    protected final TargetTable table;
    protected final Changes changes;
    protected final DialectSession session;

    public ChangeSql(TargetTable table, Changes changes, DialectSession session) {
        this.table = table;
        this.changes = changes;
        this.session = session;
    }

    public static String insertInto(String table, List<TableColumn> columns) {
        return "INSERT INTO " + table + " " + namesOf(columns);
    }

    public static String namesOf(List<TableColumn> columns) {
        return "(" + String.join(", ", TableColumn.sqlOf(columns)) + ")";
    }

    public static BoundSql where(BoundSql statement, @Nullable BoundSql condition) {
        return condition == null ? statement : statement.text(" WHERE ").append(condition);
    }

    /** The conditions joined by AND, after the keyword; nothing if every row meets them. */
    public static String clause(String keyword, String... conditions) {
        String all = Stream.of(conditions)
                .filter(condition -> !condition.equals(Changes.ALL))
                .collect(joining(" AND "));
        return all.isEmpty() ? "" : " " + keyword + " " + all;
    }

    /** Inserts every row, and gives their count. */
    public long insert() throws SQLException {
        return insert(Changes.ALL);
    }

    private long insert(String condition) throws SQLException {
        long count = 0;
        for (Insertion insertion : insertions()) {
            count += session.update(select("INSERT INTO " + table.sql() + " " + columnList(insertion) + " ", insertion)
                    .text(clause("WHERE", insertion.condition(), condition)));
        }
        return count;
    }

    /** Deletes the stored rows that the load's rows delete, if any do. */
    public long delete() throws SQLException {
        return changes.deletes() == null ? 0 : delete(Changes.ALL, this::deleting);
    }

    /**
     * @param own a condition on the stored row's unqualified columns
     * @param deletes given the stored row's name, the condition that the loaded row of its key deletes it
     */
    protected long delete(String own, UnaryOperator<String> deletes) throws SQLException {
        // Not every database lets a DELETE have an alias.
        String stored = table.name().table().sql(session.dialect().lexicon());
        return session.update(withRows("DELETE FROM " + table.sql() + clause("WHERE", own, "EXISTS (SELECT 1 FROM "))
                .text(clause("WHERE", table.sameKey(stored), deletes.apply(stored)) + ")"));
    }

    /** Writes the rows with no MERGE, and gives the count of those that it updated or inserted. */
    public long updateAndInsert() throws SQLException {
        String writes = changes.writes();
        if (writes == null) {
            return 0;
        }
        long count = updated().isEmpty()
                ? 0
                : session.update(withRows("UPDATE " + table.sql() + " t SET " + assignments() + " FROM ")
                        .text(clause("WHERE", table.sameKey("t"), writes, notOlder("t"))));
        return count + insert("NOT EXISTS (SELECT 1 FROM " + table.sql() + " t WHERE " + table.sameKey("t") + ")");
    }

    /** Writes the rows with one MERGE, and gives its count. */
    public long merge() throws SQLException {
        return changes.writes() == null
                ? 0
                : session.update(mergeOn(table.sameKey("t")).text(whenMatched() + whenNotMatched()));
    }

    public BoundSql mergeOn(String condition) {
        return withRows("MERGE INTO " + table.sql() + " t USING ").text(" ON " + condition);
    }

    /** The clause of a MERGE that updates; nothing if no row has more than its key. */
    public String whenMatched() {
        String writes = changes.writes();
        return writes == null || updated().isEmpty()
                ? ""
                : " WHEN MATCHED" + clause("AND", writes, notOlder("t")) + " THEN UPDATE SET " + assignments();
    }

    /** The clauses of a MERGE that insert, one for each of the {@link #insertions}. */
    public String whenNotMatched() throws SQLException {
        return insertions().stream()
                .map(insertion -> " WHEN NOT MATCHED" + clause("AND", insertion.condition()) + " THEN INSERT "
                        + columnList(insertion) + " VALUES (" + newValues(insertion) + ")")
                .collect(joining());
    }

    /** One for all the rows that write, unless only some have a column with an {@link #UNSPOKEN_DEFAULT}. */
    public List<Insertion> insertions() throws SQLException {
        String writes = changes.writes();
        List<TableColumn> optional = changes.supplied().stream()
                .filter(column -> changes.partial().containsKey(column)
                        && UNSPOKEN_DEFAULT.equals(column.definition().defaultValue()))
                .toList();
        if (writes == null || optional.isEmpty()) {
            return writes == null ? List.of() : List.of(new Insertion(writes, withAtLeastOne(changes.supplied())));
        }
        String marks = optional.stream()
                .map(column -> "CASE WHEN " + changes.partial().get(column) + " THEN '1' ELSE '0' END")
                .collect(joining(" || "));
        List<Insertion> insertions = new ArrayList<>();
        for (@Nullable
        Object[] row : session.query(
                withRows("SELECT DISTINCT " + marks + " FROM ").text(clause("WHERE", writes) + " ORDER BY 1"))) {
            String had = String.valueOf(row[0]);
            insertions.add(new Insertion(
                    clause("", writes, marks + " = '" + had + "'").strip(),
                    withAtLeastOne(changes.supplied().stream()
                            .filter(column -> !optional.contains(column) || had.charAt(optional.indexOf(column)) == '1')
                            .toList())));
        }
        return insertions;
    }

    /** An INSERT must name a column, even if there are no rows to give one a value. */
    private List<TableColumn> withAtLeastOne(List<TableColumn> columns) {
        return !columns.isEmpty()
                ? columns
                : table.columns().stream()
                        .filter(column ->
                                !UNSPOKEN_DEFAULT.equals(column.definition().defaultValue()))
                        .limit(1)
                        .toList();
    }

    /** The text, and then a query for the values that all rows would insert. */
    public BoundSql select(String before, Insertion insertion) {
        return withRows(before + "SELECT " + newValues(insertion) + " FROM ");
    }

    /** The text, and then the rows with their alias. */
    public BoundSql withRows(String before) {
        return session.sql().text(before).append(changes.rows()).text(" " + table.rowAlias());
    }

    /** The condition that a row deletes the stored one of its key. Some row must delete. */
    public String deleting(String stored) {
        String deletes = Objects.requireNonNull(changes.deletes());
        return changes.settled()
                ? deletes
                : table.notOlder(table.rowAlias(), stored)
                        .map(newer -> deletes + clause("AND", newer))
                        .orElse(deletes);
    }

    public String notOlder(String stored) {
        return table.notOlder(table.rowAlias(), stored).orElse(Changes.ALL);
    }

    /** What follows the table's name in an INSERT, up to its VALUES or query. */
    protected String columnList(Insertion insertion) {
        return namesOf(insertion.columns());
    }

    /** The columns that an update sets. */
    public List<TableColumn> updated() {
        return besideKey().filter(column -> !column.definition().identity()).toList();
    }

    /** The columns that an update would set, if they were not identities. */
    protected List<TableColumn> identities() {
        return besideKey().filter(column -> column.definition().identity()).toList();
    }

    private Stream<TableColumn> besideKey() {
        return changes.supplied().stream().filter(column -> !table.key().contains(column));
    }

    /** @throws InvalidValueException unless each row that has an identity repeats that of its stored row */
    public void checkIdentitiesStay() throws SQLException {
        String writes = changes.writes();
        if (writes == null) {
            return;
        }
        for (TableColumn column : identities()) {
            String stored = "t." + column.sql();
            String differs = stored + " IS DISTINCT FROM " + valueOr(column, stored);
            if (!session.query(joinedRows("SELECT 1 FROM ")
                            .text(clause("WHERE", writes, notOlder("t"), differs))
                            .limit(1))
                    .isEmpty()) {
                throw new InvalidValueException(column.name(), "differs from its row's, and an identity cannot change");
            }
        }
    }

    /** The text, and then the rows, each joined to the stored one of its key. */
    protected BoundSql joinedRows(String before) {
        return withRows(before).text(" JOIN " + table.sql() + " t ON " + table.sameKey("t"));
    }

    private String assignments() {
        return updated().stream()
                .map(column -> column.sql() + " = " + valueOr(column, "t." + column.sql()))
                .collect(joining(", "));
    }

    private String newValues(Insertion insertion) {
        return insertion.columns().stream().map(this::newValue).collect(joining(", "));
    }

    private String newValue(TableColumn column) {
        String byDefault = column.definition().defaultValue();
        if (byDefault == null || byDefault.equals(UNSPOKEN_DEFAULT)) {
            return table.rowAlias() + "." + column.sql();
        }
        return valueOrDefault(column);
    }

    /** A row's field, or else its column's default, or else NULL. */
    public String valueOrDefault(TableColumn column) {
        String byDefault = column.definition().defaultValue();
        return changes.supplied().contains(column)
                ? valueOr(column, byDefault == null ? "NULL" : typedDefault(column))
                : Objects.requireNonNullElse(byDefault, "NULL");
    }

    /** Without a cast, a CASE could convert the fields of the other rows to the default's type. */
    protected String typedDefault(TableColumn column) {
        String byDefault = Objects.requireNonNull(column.definition().defaultValue());
        Kind kind = column.type().kind();
        // The cast to text is to the longest, for which a server may set memory aside.
        return !kind.isPlain()
                        || (kind == Kind.TEXT && STRING.matcher(byDefault).matches())
                ? byDefault
                : castDefault(column, session.dialect());
    }

    /** The default as a value of its column's type. The cast names no length, to which it would cut. */
    public static String castDefault(TableColumn column, Dialect dialect) {
        Kind kind = column.type().kind();
        SqlType bare = kind == Kind.TEXT || kind == Kind.BINARY ? SqlType.of(kind, "") : column.type();
        return "CAST(" + column.definition().defaultValue() + " AS "
                + dialect.types().castName(bare) + ")";
    }

    /** A row's field, or the expression if it lacks that. */
    public String valueOr(TableColumn column, String otherwise) {
        String value = table.rowAlias() + "." + column.sql();
        String has = changes.partial().get(column);
        return has == null ? value : "CASE WHEN " + has + " THEN " + value + " ELSE " + otherwise + " END";
    }
}
