package io.github.camelvertica.internal.dialect.databricks;

import io.github.camelvertica.internal.dialect.ChangeSql;
import io.github.camelvertica.internal.sql.SqlText;
import io.github.camelvertica.internal.sql.Token;
import io.github.camelvertica.spi.ColumnDefinition;
import java.util.ArrayList;
import java.util.List;

/** Reads the answer to {@code SHOW CREATE TABLE}. */
final class TableDdl {
    private static final String[] AFTER_TYPE = {"NOT", "DEFAULT", "GENERATED", "COMMENT", "MASK", "CONSTRAINT"};

    private TableDdl() {}

    /** None if it is not a table's. */
    static List<ColumnDefinition> columnsIn(SqlText ddl) {
        int open = ddl.tokens().indexOf(new Token(Token.Type.SYMBOL, "("));
        if (open < 0 || !ddl.code().get(1).is("TABLE")) {
            return List.of();
        }
        List<ColumnDefinition> columns = new ArrayList<>();
        String pending = "";
        for (SqlText item : ddl.slice(open + 1, ddl.closing(open)).items()) {
            SqlText column = SqlText.scan((pending + item).strip(), ddl.lexicon());
            // The angle brackets of a MAP or STRUCT hold commas too.
            pending = angleDepth(column, column.tokens().size()) > 0 ? column + "," : "";
            if (pending.isEmpty() && !column.first().is("CONSTRAINT")) {
                columns.add(definition(column));
            }
        }
        return columns;
    }

    private static ColumnDefinition definition(SqlText column) {
        int typeEnd = nextClause(column, 1);
        String byDefault = null;
        boolean required = false;
        boolean generated = false;
        for (int at = typeEnd; at < column.tokens().size(); at = nextClause(column, at + 1)) {
            Token clause = column.tokens().get(at);
            required |= clause.is("NOT");
            generated |= clause.is("GENERATED") && column.after(at).is("ALWAYS");
            if (clause.is("DEFAULT") && !column.before(at).is("BY")) {
                byDefault = column.slice(at + 1, nextClause(column, at + 1))
                        .toString()
                        .strip();
            } else if (clause.is("GENERATED") && column.after(at).is("BY")) {
                byDefault = ChangeSql.UNSPOKEN_DEFAULT;
            }
        }
        return new ColumnDefinition(
                column.first().name(),
                column.slice(1, typeEnd).toString().strip(),
                byDefault,
                required && !column.mentions("IDENTITY"),
                generated,
                ChangeSql.UNSPOKEN_DEFAULT.equals(byDefault),
                false);
    }

    private static int nextClause(SqlText column, int from) {
        int at = from;
        while (at < column.tokens().size()
                && !(column.tokens().get(at).isAny(AFTER_TYPE) && angleDepth(column, at) == 0)) {
            at = column.tokens().get(at).is("(") ? column.closing(at) + 1 : at + 1;
        }
        return at;
    }

    /** Only those of the type, which come first: a later {@code <} is a comparison. */
    private static int angleDepth(SqlText column, int before) {
        int depth = 0;
        for (int i = 1; i < before; i++) {
            Token token = column.tokens().get(i);
            if (depth == 0 && token.isAny(AFTER_TYPE)) {
                break;
            }
            depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
        }
        return depth;
    }
}
