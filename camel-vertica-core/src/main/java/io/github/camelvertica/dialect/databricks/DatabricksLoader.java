package io.github.camelvertica.dialect.databricks;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.dialect.BoundSql;
import io.github.camelvertica.dialect.ColumnDefinition;
import io.github.camelvertica.dialect.ErrorKind;
import io.github.camelvertica.dialect.LoadSession;
import io.github.camelvertica.dialect.Loader;
import io.github.camelvertica.dialect.MultiRowInsert;
import io.github.camelvertica.dialect.TableColumn;
import io.github.camelvertica.sql.SqlText;
import io.github.camelvertica.sql.TableName;
import io.github.camelvertica.sql.Token;
import io.github.camelvertica.value.ConversionException;
import io.github.camelvertica.value.Kind;
import io.github.camelvertica.value.SqlType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads Delta tables. There are no transactions, so every change to the target is one statement. */
final class DatabricksLoader implements Loader {
    private static final int MAX_NAME_BYTES = 255;

    /** As literals: a statement takes about a second, so a load of 256 bound values at a time would never end. */
    private static final int VALUES_PER_INSERT = 50_000;

    private static final DatabricksTypes TYPES = new DatabricksTypes();
    private static final Pattern LENGTH = Pattern.compile("(?i)^(VAR)?CHAR\\((\\d+)\\)");
    private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");
    private static final String[] AFTER_TYPE = {"NOT", "DEFAULT", "GENERATED", "COMMENT", "MASK", "CONSTRAINT"};

    @Override
    public Set<Quirk> quirks() {
        return Set.of(Quirk.NO_TEMPORARY_TABLES, Quirk.LOCKED_IN_PROCESS);
    }

    @Override
    public int maxNameBytes() {
        return MAX_NAME_BYTES;
    }

    /** Only the table's DDL has its columns' lengths, defaults and constraints all in one place. */
    @Override
    public List<ColumnDefinition> describe(TableName table, LoadSession session) throws SQLException {
        Object ddl;
        try {
            ddl = session.query(session.sql().text("SHOW CREATE TABLE " + table.sql(DatabricksDialect.LEXICON)))
                    .get(0)[0];
        } catch (SQLException e) {
            if (session.dialect().classify(e) == ErrorKind.UNKNOWN_TABLE) {
                return List.of();
            }
            throw e;
        }
        return columnsIn(scan(String.valueOf(ddl)));
    }

    static List<ColumnDefinition> columnsIn(SqlText ddl) {
        int open = ddl.tokens().indexOf(new Token(Token.Type.SYMBOL, "("));
        if (open < 0 || !ddl.code().get(1).is("TABLE")) {
            return List.of();
        }
        List<ColumnDefinition> columns = new ArrayList<>();
        String pending = "";
        for (SqlText item : ddl.slice(open + 1, ddl.closing(open)).items()) {
            SqlText column = scan((pending + item).strip());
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
            }
        }
        return new ColumnDefinition(
                column.first().name(),
                column.slice(1, typeEnd).toString().strip(),
                byDefault,
                required && !column.mentions("IDENTITY"),
                generated);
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

    @Override
    public String columnType(SqlType type, int bytes) {
        boolean asText = type.kind() == Kind.ARRAY
                || type.kind() == Kind.JSON
                || (type.kind() == Kind.DECIMAL && type.precision() > DatabricksTypes.MAX_DIGITS)
                || (type.kind().isTemporal() && type.scale() > SqlType.MICROSECONDS);
        return TYPES.castName(asText ? DatabricksTypes.STRING : type);
    }

    @Override
    public boolean needsMeasuring(SqlType type) {
        return type.kind() == Kind.ANY || (type.kind() == Kind.DECIMAL && type.precision() == 0);
    }

    @Override
    public ValueCheck checkFor(TableColumn column) {
        if (column.type().kind() == Kind.ANY || column.type().kind() == Kind.OTHER) {
            return value -> {
                throw new ConversionException(
                        "is for a column of type " + column.type().name() + ", which a load cannot fill");
            };
        }
        Matcher length = LENGTH.matcher(column.definition().declaration());
        if (!length.find()) {
            return ValueCheck.NONE;
        }
        int most = Integer.parseInt(length.group(2));
        boolean padded = length.group(1) == null;
        // The server would silently cut a value that is too long only by its spaces.
        return value -> {
            String text = padded ? ((String) value).replaceFirst(" +$", "") : (String) value;
            if (text.codePointCount(0, text.length()) > most) {
                throw new ConversionException("is longer than the " + most + " characters that its column holds");
            }
        };
    }

    @Override
    public long write(String table, List<TableColumn> columns, Rows rows, LoadSession session) throws SQLException {
        return new MultiRowInsert(table, columns, session, VALUES_PER_INSERT, TYPES::writeLiteral).write(rows);
    }

    /** With no primary key, which Databricks would not enforce. */
    @Override
    public String createTable(String table, List<String> columns, List<String> primaryKey) {
        boolean oddNames = columns.stream()
                .anyMatch(column ->
                        NEEDS_MAPPING.matcher(scan(column).first().name()).find());
        return Loader.super.createTable(table, columns, List.of()) + " USING DELTA"
                + (oddNames ? " TBLPROPERTIES ('delta.columnMapping.mode' = 'name')" : "");
    }

    @Override
    public String createStaging(String table, List<String> columns) {
        return createTable(table, columns, List.of());
    }

    /** Not {@code REPLACE WHERE}, which takes no list of columns and refuses a row outside its window. */
    @Override
    public void replace(
            String table, @Nullable BoundSql condition, List<String> columns, String query, LoadSession session)
            throws SQLException {
        String names = "(" + String.join(", ", columns) + ")";
        if (condition == null) {
            session.update("INSERT OVERWRITE " + table + " " + names + " " + query);
            return;
        }
        session.update(session.sql()
                .text("MERGE INTO " + table + " t USING (SELECT * FROM (" + query + ") AS staged " + names
                        + ") s ON FALSE")
                .text(" WHEN NOT MATCHED THEN INSERT " + names + " VALUES ")
                .text(columns.stream().map(name -> "s." + name).collect(joining(", ", "(", ")")))
                .text(" WHEN NOT MATCHED BY SOURCE AND ")
                .append(condition)
                .text(" THEN DELETE"));
    }

    private static SqlText scan(String sql) {
        return SqlText.scan(sql, DatabricksDialect.LEXICON);
    }
}
