package io.github.camelvertica.internal.dialect.vertica;

import static java.util.stream.Collectors.groupingBy;

import io.github.camelvertica.internal.dialect.UnionKeyTable;
import io.github.camelvertica.internal.sql.Lexicon;
import io.github.camelvertica.internal.sql.Lexicon.Rule;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.TableName;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.CheckpointLock;
import io.github.camelvertica.spi.CommitOrder;
import io.github.camelvertica.spi.Constraint;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.DriverAdapter;
import io.github.camelvertica.spi.ErrorKind;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.Tables;
import io.github.camelvertica.spi.Traits;
import io.github.camelvertica.spi.Traits.Trait;
import io.github.camelvertica.spi.TypeMapping;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Vertica, with values either bound or written as literals. */
final class VerticaDialect implements Dialect {
    /** The body of a SQL function is a block with a semicolon in it. */
    static final Lexicon LEXICON =
            Lexicon.of(Rule.ESCAPE_STRINGS, Rule.DOLLAR_QUOTES, Rule.NESTED_COMMENTS, Rule.COMPOUND_BLOCKS);

    /** The driver fails obscurely on one more. */
    private static final int MAX_PARAMETERS = 32_767;

    private static final int KEYS_PER_QUERY = 1_000;

    /** The server refuses a set operation that is nested too deeply for its stack, at 2,000 levels at most. */
    private static final KeyTable KEY_TABLE = new UnionKeyTable(200, MAX_PARAMETERS);

    private final Traits traits;
    private final TypeMapping types;

    VerticaDialect(boolean literals) {
        Set<Trait> all = EnumSet.of(Trait.TRANSACTIONS, Trait.SAVEPOINTS, Trait.PARAMETER_TYPES, Trait.LOSSY_GETTERS);
        if (literals) {
            all.add(Trait.LITERAL_VALUES);
        }
        // The driver turns a batch of prepared INSERTs into a COPY.
        // Literals cannot be batched, so they share an INSERT.
        traits = new Traits(MAX_PARAMETERS, KEYS_PER_QUERY, literals ? 200 : 0, Set.copyOf(all));
        types = new VerticaTypes(new ValueWriter(literals));
    }

    @Override
    public String name() {
        return "Vertica";
    }

    @Override
    public Lexicon lexicon() {
        return LEXICON;
    }

    @Override
    public Traits traits() {
        return traits;
    }

    @Override
    public TypeMapping types() {
        return types;
    }

    @Override
    public KeyTable keyTable() {
        return KEY_TABLE;
    }

    @Override
    public DriverAdapter driver() {
        return new VerticaDriver();
    }

    /** An {@code IN} with a subquery fails on a null if it is inside another expression, such as an {@code OR}. */
    @Override
    public void endEmptyList(SqlType type, boolean negated, BoundSql sql) {
        sql.nullOf(type).text(negated ? ") IS NULL" : ") IS TRUE");
    }

    @Override
    public Optional<SqlText> windowOrder(SqlText order, Describer describer) throws SQLException {
        return WindowOrder.matching(order, describer);
    }

    @Override
    public Tables tables() {
        return new VerticaTables();
    }

    @Override
    public Loader loader() {
        return new VerticaLoader();
    }

    @Override
    public List<Constraint> constraints(TableName table, DialectSession session) throws SQLException {
        return VerticaCatalog.constraintsOf(table, session).stream()
                .filter(column -> column.enabled() && List.of("p", "u").contains(column.type()))
                .collect(groupingBy(
                        KeyRules.ConstraintColumn::id,
                        TreeMap::new,
                        Collectors.mapping(KeyRules.ConstraintColumn::column, Collectors.toList())))
                .values()
                .stream()
                .map(columns -> Constraint.unique("", columns))
                .toList();
    }

    /** Each makes a storage container or a delete vector, and the server refuses more than 1,024 of those. */
    @Override
    public OptionalInt writesPerTransaction() {
        return OptionalInt.of(1_000);
    }

    @Override
    public ErrorKind classify(SQLException error) {
        return VerticaErrors.classify(error);
    }

    @Override
    public Optional<String> brokenConstraint(SQLException error) {
        return VerticaErrors.brokenConstraint(error);
    }

    @Override
    public String labelled(String sql, String label) {
        return QueryLabel.add(sql, label);
    }

    @Override
    public boolean commits(SqlText statement) {
        return ImplicitCommits.include(statement);
    }

    @Override
    public String schemasQuery() {
        return "SELECT schema_name FROM v_catalog.schemata";
    }

    @Override
    public String tablesQuery() {
        return "SELECT table_schema, table_name FROM v_catalog.tables"
                + " UNION ALL SELECT table_schema, table_name FROM v_catalog.views";
    }

    @Override
    public Optional<CommitOrder> commitOrder() {
        return Optional.of(new Epochs());
    }

    @Override
    public CheckpointLock checkpointLock() {
        return new VerticaCheckpointLock();
    }
}
