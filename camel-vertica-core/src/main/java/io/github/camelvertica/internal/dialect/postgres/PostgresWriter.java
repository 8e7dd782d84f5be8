package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.dialect.ValuesTable;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.KeyTable;
import io.github.camelvertica.spi.Loader;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TableWriter;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes through COPY and MERGE where the table takes them, and makes sure that no row was passed over in silence. */
final class PostgresWriter extends TableWriter {
    private final Relation relation;

    /** The latest, since the documents of a route mostly have the same fields. */
    private volatile PostgresChangeSql.@Nullable OnConflict onConflict;

    PostgresWriter(TargetTable table, Relation relation) {
        super(table);
        this.relation = relation;
    }

    @Override
    public long copy(String into, List<TableColumn> columns, Loader.Rows rows, DialectSession session)
            throws SQLException {
        return PostgresCopy.write(into, columns, rows, session);
    }

    /** COPY refuses views and row-level security, and ignores rules. */
    @Override
    public long append(List<TableColumn> columns, Loader.Rows rows, DialectSession session) throws SQLException {
        return relation.isPlain() && !relation.hidesRows()
                ? super.append(columns, rows, session)
                : insertValues(columns, rows, session);
    }

    @Override
    protected String insertHead(List<TableColumn> columns) {
        return super.insertHead(columns) + PostgresChangeSql.overriding(columns, relation);
    }

    /** One table serves a whole transaction, since each new one would hold a lock until the commit. */
    @Override
    public String stage(List<TableColumn> columns, DialectSession session) throws SQLException {
        String staging = stagingNameFor(declarationsOf(columns));
        session.update(
                "CREATE TEMPORARY TABLE IF NOT EXISTS " + staging + " " + declarationsOf(columns) + " ON COMMIT DROP");
        if (session.mayHaveStaged()) {
            session.update("TRUNCATE " + staging);
        }
        return staging;
    }

    /** Nothing else ever analyzes a temporary table. */
    @Override
    public void analyze(String staging, List<TableColumn> columns, DialectSession session) throws SQLException {
        session.update("ANALYZE " + staging + " " + ChangeSql.namesOf(columns));
    }

    @Override
    public String firstOfEachKey(String staging, String order, String spare) {
        return "SELECT DISTINCT ON (%1$s) * FROM %2$s ORDER BY %1$s, %3$s".formatted(table.keySql(), staging, order);
    }

    @Override
    public Optional<KeyTable> inlineTable(Dialect dialect) {
        return Optional.of(new ValuesTable());
    }

    @Override
    protected boolean comparesTextExactly(SqlType type) {
        return relation.comparesTextExactly() && Set.of("text", "varchar").contains(type.name());
    }

    /** Only the server can tell whether text is a value of a type that we do not know. */
    @Override
    public boolean judgesRows() {
        return relation.hasRules()
                || table.columns().stream()
                        .map(TableColumn::type)
                        .anyMatch(
                                type -> (type.kind() == Kind.ARRAY ? type.elementOrAny() : type).kind() == Kind.OTHER);
    }

    @Override
    public boolean refusesByOrder() {
        return relation.relatesRows();
    }

    @Override
    public boolean acceptsForwardReferences() {
        return relation.refersToItself();
    }

    @Override
    public boolean checksWrites() {
        return relation.mayDiscard();
    }

    /** A MERGE that another writer overtakes breaks the index, and so stores no second row. */
    @Override
    public boolean hasAtomicUpsert() {
        return relation.isKeyUnique();
    }

    @Override
    public void upsert(Changes changes, DialectSession session) throws SQLException {
        PostgresChangeSql statements = statementsFor(changes, session);
        PostgresChangeSql.OnConflict upsert = onConflict;
        boolean alike = changes.deletes() == null && changes.partial().isEmpty();
        if (alike && (upsert == null || !upsert.supplied().equals(changes.supplied()))) {
            upsert = statements.suitsOnConflict() ? statements.onConflict() : null;
            onConflict = upsert;
        }
        if (alike && upsert != null) {
            statements.checkWritten(
                    session.update(statements.withRows(upsert.head()).text(upsert.tail())));
        } else {
            merge(changes, session);
        }
    }

    @Override
    public void insert(Changes changes, DialectSession session) throws SQLException {
        PostgresChangeSql statements = statementsFor(changes, session);
        statements.checkInserted(statements.insert());
    }

    @Override
    public void merge(Changes changes, DialectSession session) throws SQLException {
        PostgresChangeSql statements = statementsFor(changes, session);
        statements.delete();
        statements.checkDeleted();
        statements.checkIdentitiesStay();
        statements.checkWritten(relation.isPlain() ? statements.merge() : statements.updateAndInsert());
    }

    @Override
    public void delete(@Nullable BoundSql window, DialectSession session) throws SQLException {
        DeleteReach.check(table, relation, window, session);
        super.delete(window, session);
        PostgresChangeSql.checkNoneLeft(ChangeSql.where(session.sql().text(table.sql()), window), relation, session);
    }

    @Override
    protected PostgresChangeSql statementsFor(Changes changes, DialectSession session) {
        return new PostgresChangeSql(table, relation, changes, session);
    }
}
