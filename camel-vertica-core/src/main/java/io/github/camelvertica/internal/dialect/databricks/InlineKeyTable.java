package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.internal.dialect.ValuesTable;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.KeyTable;
import java.util.List;

/** Keys as an array of structs. {@code VALUES} is evaluated when a query is described, before anything is bound. */
record InlineKeyTable(int maxParameters) implements KeyTable {
    /** For the rest of the statement. */
    private static final int SPARE_PARAMETERS = 56;

    @Override
    public void write(List<String> names, List<List<Value>> keys, BoundSql sql) {
        sql.text("SELECT * FROM inline(array(");
        ValuesTable.writeRows("struct(", keys, sql);
        sql.text(")) AS keys (" + String.join(", ", names) + ")");
    }

    @Override
    public int maxKeys(int width) {
        return Math.max(1, (maxParameters - SPARE_PARAMETERS) / width);
    }

    /** An {@code IN} list lets Delta skip files by their statistics. */
    @Override
    public boolean isCostly() {
        return true;
    }

    /** A CHAR column is padded to match a value but not a text column, and the driver reports it as any text. */
    @Override
    public boolean comparesLikeAValue(SqlType type) {
        return type.kind() != Kind.TEXT;
    }
}
