package io.github.camelvertica.internal.dialect.postgres;

import io.github.camelvertica.spi.BoundSql;
import io.github.camelvertica.spi.ColumnDefinition;
import io.github.camelvertica.spi.DialectSession;
import io.github.camelvertica.spi.TableColumn;
import io.github.camelvertica.spi.TargetTable;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the columns of a view to the tables behind it, which no view of the catalog does. */
final class ViewOrigins {
    /** In the stored tree of a view's query: an escaped character, a brace, or where a column of a select list is from. */
    private static final Pattern TOKEN = Pattern.compile("\\\\.|[{}]|:resorigtbl (\\d+) :resorigcol (\\d+)");

    /** The depth of the outermost select list's entries. */
    private static final int SELECT_LIST = 2;

    /** A trigger that runs INSTEAD OF an insert decides for itself what an absent field becomes. */
    private static final String COLUMNS = """
            SELECT a.attnum::int8, a.attname,
              CASE WHEN a.attidentity <> ''
                THEN format('nextval(%L)', pg_get_serial_sequence(a.attrelid::regclass::text, a.attname))
                ELSE pg_get_expr(d.adbin, d.adrelid) END,
              EXISTS (SELECT FROM pg_trigger WHERE tgrelid = a.attrelid AND tgtype & 68 = 68)
            FROM pg_attribute a LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
            WHERE a.attnum > 0 AND a.attrelid =\s""";

    /** @param relation 0 if the column is an expression */
    private record Origin(long relation, long column) {}

    private ViewOrigins() {}

    /** The view with the defaults that an INSERT through it would give its columns. */
    static TargetTable withBaseDefaults(TargetTable view, DialectSession session) throws SQLException {
        Map<String, String> defaults = new HashMap<>();
        defaultsOf(oidOf(view, session), session)
                .values()
                .forEach(column -> defaults.put(column.getKey(), column.getValue()));
        UnaryOperator<TableColumn> completed = column -> {
            ColumnDefinition own = column.definition();
            String byDefault = defaults.getOrDefault(own.name(), own.defaultValue());
            return new TableColumn(column.sql(), column.type(), own.withDefault(byDefault));
        };
        return new TargetTable(
                view.name(),
                view.sql(),
                view.columns().stream().map(completed).toList(),
                view.definitions(),
                view.key().stream().map(completed).toList(),
                view.version() == null ? null : completed.apply(view.version()));
    }

    /** The name and default of each column that has one, by its number. */
    private static Map<Long, Map.Entry<String, String>> defaultsOf(long relation, DialectSession session)
            throws SQLException {
        List<Origin> origins = originsOf(relation, session);
        Map<Long, Map<Long, Map.Entry<String, String>>> behind = new HashMap<>();
        for (long base : relationsOf(origins)) {
            behind.put(base, defaultsOf(base, session));
        }
        Map<Long, Map.Entry<String, String>> defaults = new HashMap<>();
        for (@Nullable Object[] row : session.query(COLUMNS + relation)) {
            long number = (Long) Objects.requireNonNull(row[0]);
            Object byDefault = row[2];
            if (byDefault == null && number <= origins.size() && !Boolean.TRUE.equals(row[3])) {
                Origin origin = origins.get((int) number - 1);
                Map.Entry<String, String> base =
                        behind.getOrDefault(origin.relation(), Map.of()).get(origin.column());
                byDefault = base == null ? null : base.getValue();
            }
            if (byDefault != null) {
                defaults.put(number, Map.entry(String.valueOf(row[1]), byDefault.toString()));
            }
        }
        return defaults;
    }

    /** The table itself, or those that the view's columns come from. */
    static Set<Long> tablesBehind(TargetTable table, DialectSession session) throws SQLException {
        Set<Long> tables = new TreeSet<>();
        Deque<Long> open = new ArrayDeque<>(List.of(oidOf(table, session)));
        while (!open.isEmpty()) {
            long relation = open.pop();
            if (tables.add(relation)) {
                open.addAll(relationsOf(originsOf(relation, session)));
            }
        }
        return tables;
    }

    private static long oidOf(TargetTable table, DialectSession session) throws SQLException {
        BoundSql query = session.sql()
                .text("SELECT CAST(")
                .append(Relation.oidOf(table, session))
                .text(" AS int8)");
        return (Long) Objects.requireNonNull(session.query(query).get(0)[0]);
    }

    private static List<Long> relationsOf(List<Origin> origins) {
        return origins.stream()
                .map(Origin::relation)
                .filter(relation -> relation != 0)
                .distinct()
                .toList();
    }

    /** One for each column, in order; none unless the relation is a view. */
    private static List<Origin> originsOf(long relation, DialectSession session) throws SQLException {
        List<Origin> origins = new ArrayList<>();
        for (@Nullable
        Object[] rule : session.query(
                "SELECT ev_action::text FROM pg_rewrite WHERE rulename = '_RETURN' AND ev_class = " + relation)) {
            int depth = 0;
            for (Matcher token = TOKEN.matcher(String.valueOf(rule[0])); token.find(); ) {
                depth += token.group().equals("{") ? 1 : token.group().equals("}") ? -1 : 0;
                if (token.group(1) != null && depth == SELECT_LIST) {
                    origins.add(new Origin(Long.parseLong(token.group(1)), Long.parseLong(token.group(2))));
                }
            }
        }
        return origins;
    }
}
