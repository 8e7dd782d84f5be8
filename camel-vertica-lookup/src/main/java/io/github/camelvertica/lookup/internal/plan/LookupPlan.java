package io.github.camelvertica.lookup.internal.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.github.camelvertica.internal.input.Document;
import io.github.camelvertica.internal.jdbc.ControlRun;
import io.github.camelvertica.internal.jdbc.Execution;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.internal.jdbc.TableChanges;
import io.github.camelvertica.internal.jdbc.TypedSql;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Placeholder;
import io.github.camelvertica.internal.sql.Slot;
import io.github.camelvertica.internal.sql.SqlTemplate;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.Columns;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.lookup.Matches;
import io.github.camelvertica.spi.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A lookup as one database runs it: its clauses, and the types that the database has reported. */
public final class LookupPlan {
    public final Lookup lookup;
    public final Dialect dialect;
    public final List<SqlType> keyTypes;
    public final Clause outputs;
    final @Nullable Clause where;
    final @Nullable Clause order;

    /** The order of a window that leaves out all but each key's first row; null if they are dropped as they are read. */
    final @Nullable Clause windowOrder;

    /** The outputs with each {@code *} qualified, so that it leaves out the table of keys. */
    final Clause joinedOutputs;

    public final Columns columns;

    /** Whether the outputs give a row even when nothing matches. */
    public final boolean aggregates;

    public final List<Placeholder> placeholders;

    /** Whether any of them is a {@code $path}. */
    public final boolean readsBody;

    /** Grows when we write to a table that this reads. */
    public final LongSupplier version;

    private final TypedSql clauses;
    private final LookupSql sql;
    private final ControlRun control;
    private volatile boolean batches;

    public LookupPlan(Lookup lookup, DataSource dataSource, Session session) throws SQLException {
        this.lookup = lookup;
        dialect = session.dialect();
        Lexicon lexicon = dialect.lexicon();
        String noRows = " FROM " + lookup.table().sql(lexicon) + " WHERE 1 = 0";
        String keyColumns =
                lookup.keys().stream().map(column -> column.name().sql(lexicon)).collect(joining(", "));
        keyTypes = keyColumns.isEmpty()
                ? List.of()
                : session.columnsOf("SELECT " + keyColumns + noRows).types();
        clauses = TypedSql.describe(new SqlTemplate(lookup.text(lexicon)), Value::toCompare, session);

        List<SqlType> types =
                Stream.concat(keyTypes.stream(), clauses.types().stream()).toList();
        outputs = Clause.of(lookup.outputs().clause(lexicon), types, keyTypes.size());
        where = lookup.where() == null ? null : Clause.of(lookup.where().clause(lexicon), types, outputs.to());
        order = lookup.orderBy() == null
                ? null
                : Clause.of(lookup.orderBy().clause(lexicon), types, (where == null ? outputs : where).to());
        joinedOutputs = Clause.of(qualifyStars(outputs.text(), lookup.table()), types, outputs.from());

        String outputsOfNothing = "SELECT " + outputs.sql().withNulls(dialect) + noRows;
        columns = session.columnsOf(outputsOfNothing);
        Execution.checkLabels(columns);
        aggregates = outputs.text().mentions("(") && givesARow(outputsOfNothing, session);
        windowOrder = order == null
                        || lookup.matches() != Matches.first
                        || aggregates
                        || lookup.pagesItself(lexicon)
                        || namesAnOutput(order.text(), outputs.text(), columns)
                ? null
                : dialect.windowOrder(
                                order.text(),
                                keys -> session.columnsOf("SELECT " + keys + noRows)
                                        .types())
                        .map(text ->
                                Clause.of(text, types, requireNonNull(order).from()))
                        .orElse(null);
        // An aggregate's row for a key with no matches would depend on each document's values.
        batches = !lookup.seesOtherRows(lexicon)
                && !(aggregates && outputs.hasPlaceholders())
                && keyTypes.stream().noneMatch(type -> type.kind() == Kind.ARRAY);

        placeholders = Stream.concat(
                        lookup.keys().stream().map(KeyColumn::placeholder),
                        clauses.template().slots().stream().map(Slot::placeholder))
                .toList();
        readsBody = !placeholders.stream().allMatch(Placeholder::isHeader);
        version = TableChanges.of(dataSource).versionOf(lookup.tables(lexicon));
        sql = new LookupSql(this);
        control =
                new ControlRun(clauses.withNulls(dialect) + (lookup.pagesItself(lexicon) ? "" : dialect.paging(1L, 0)));
    }

    public ControlRun control() {
        return control;
    }

    public LookupSql sql() {
        return sql;
    }

    /** Has the database check the clauses that describing left out. */
    public void validate(Session session) throws SQLException {
        clauses.columns(session);
    }

    /** Only the database knows which of its functions are aggregates. */
    private static boolean givesARow(String query, Session session) throws SQLException {
        try (Execution execution = session.query(session.sql().text(query))) {
            return !execution.allRows().isEmpty();
        }
    }

    /** A window cannot be ordered by an output's alias or position, or would take it for something else. */
    private static boolean namesAnOutput(SqlText order, SqlText outputs, Columns columns) {
        if (order.first().is("ALL")
                || order.items().stream().anyMatch(item -> item.first().type() == Token.Type.NUMBER)) {
            return true;
        }
        boolean allPlain = outputs.items().stream().allMatch(item -> item.code().size() == 1);
        Set<String> plain = outputs.items().stream()
                .filter(item -> item.code().size() == 1)
                .flatMap(item -> item.names().stream())
                .collect(toSet());
        return !allPlain
                && columns.names().stream()
                        .map(label -> label.toLowerCase(Locale.ROOT))
                        .anyMatch(
                                label -> !plain.contains(label) && order.names().contains(label));
    }

    private static SqlText qualifyStars(SqlText list, TableName table) {
        String prefix = table.table().sql(list.lexicon()) + ".";
        StringJoiner qualified = new StringJoiner(",");
        for (SqlText item : list.items()) {
            int star = item.first().is("*") ? item.tokens().indexOf(item.first()) : -1;
            qualified.add(
                    star < 0
                            ? item.toString()
                            : item.slice(0, star)
                                    + prefix
                                    + item.slice(star, item.tokens().size()));
        }
        return SqlText.scan(qualified.toString(), list.lexicon());
    }

    /**
     * What a document asks; null if one of its keys is null, which is a miss without asking.
     *
     * @throws DocumentException if a value is missing or invalid
     */
    public @Nullable LookupKey keyOf(Document document, boolean missingAsNull) {
        // Even if only headers are read, what is no document must fail.
        document.fields();
        Argument[] arguments = new Argument[placeholders.size()];
        boolean nullKey = false;
        for (int i = 0; i < keyTypes.size(); i++) {
            KeyColumn column = lookup.keys().get(i);
            Value value = column.convert(keyTypes.get(i), column.placeholder().valueIn(document, missingAsNull));
            if (value == null) {
                nullKey = true;
            } else {
                arguments[i] = value;
            }
        }
        if (arguments.length > keyTypes.size()) {
            Argument[] others = clauses.arguments(document, missingAsNull);
            System.arraycopy(others, 0, arguments, keyTypes.size(), others.length);
        }
        return nullKey ? null : new LookupKey(arguments);
    }

    /** The keys, as a key, that a row holds from this position on. */
    public LookupKey keysIn(@Nullable Object[] row, int from) {
        Argument[] values = new Argument[keyTypes.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = requireNonNull(lookup.keys().get(i).convert(keyTypes.get(i), row[from + i]));
        }
        return new LookupKey(values);
    }

    /** False if a key stands for one that its column cannot hold. */
    public boolean canMatch(LookupKey key) {
        return IntStream.range(0, keyTypes.size()).allMatch(i -> ((Value) key.at(i)).content() != null);
    }

    /** Whether Java can tell which rows a key matches. Text has collations and padding, so it cannot there. */
    public boolean hasExactKeys() {
        return !keyTypes.isEmpty()
                && keyTypes.stream().allMatch(type -> type.kind().hasExactEquality());
    }

    /** Whether a value's own type decides what the SQL means, so that a document can make it invalid. */
    public boolean hasUntypedValues() {
        return clauses.types().contains(SqlType.ANY);
    }

    public boolean batches() {
        return batches;
    }

    public void stopBatching() {
        batches = false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LookupPlan that
                && keyTypes.equals(that.keyTypes)
                && clauses.equals(that.clauses)
                && columns.equals(that.columns);
    }

    @Override
    public int hashCode() {
        return keyTypes.hashCode();
    }
}
