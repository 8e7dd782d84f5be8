package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.document.InvalidValueException;
import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.Changes;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.List;

/** Delta lets an INSERT set an identity column, and no UPDATE. */
final class DeltaChangeSql extends ChangeSql {

    DeltaChangeSql(TargetTable table, Changes changes, DialectSession session) {
        super(table, changes, session);
    }

    static boolean isIdentity(TableColumn column) {
        return UNSPOKEN_DEFAULT.equals(column.definition().defaultValue());
    }

    @Override
    public List<TableColumn> updated() {
        return super.updated().stream().filter(column -> !isIdentity(column)).toList();
    }

    /** A document may only repeat the identity of its row. */
    void checkIdentitiesStay() throws SQLException {
        String writes = changes.writes();
        for (TableColumn column : super.updated()) {
            if (writes != null && isIdentity(column)) {
                String stored = "t." + column.sql();
                BoundSql changed = withRows("SELECT 1 FROM ")
                        .text(" JOIN " + table.sql() + " t ON " + table.sameKey("t"))
                        .text(clause(
                                "WHERE",
                                writes,
                                notOlder("t"),
                                stored + " IS DISTINCT FROM " + valueOr(column, stored)));
                if (!session.query(changed.limit(1)).isEmpty()) {
                    throw new InvalidValueException(
                            column.name(), "differs from its row's, and an identity cannot change");
                }
            }
        }
    }
}
