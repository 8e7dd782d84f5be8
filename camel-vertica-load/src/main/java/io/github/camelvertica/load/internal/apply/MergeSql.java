package io.github.camelvertica.load.internal.apply;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.Loader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL that moves staged rows into the target. */
final class MergeSql {
    private final Target target;
    private final Keys keys;
    private final StagedRows staged;
    private final DeduplicationSql winners;
    private final List<Integer> positions;
    private final boolean narrow;

    /** How the statement refers to the staged rows, and to the stored ones. */
    private final String source;

    private final String stored;

    /** @param table the target's own name, since a narrow MERGE allows it no alias */
    MergeSql(DeduplicationSql winners, String table) {
        this.winners = winners;
        narrow = winners.loader().quirks().contains(Loader.Quirk.NARROW_MERGE);
        stored = narrow ? table : "t";
        source = stored.equalsIgnoreCase("\"s\"") ? "staged" : "s";
        target = winners.target();
        keys = winners.keys();
        staged = winners.staged();
        List<Integer> supplied = IntStream.range(0, target.columns().size())
                .filter(staged::anyHas)
                .boxed()
                .toList();
        // An INSERT must name a column, even if no document has a field.
        positions = supplied.isEmpty() ? List.of(0) : supplied;
    }

    List<String> columns() {
        return positions.stream().map(this::name).toList();
    }

    String query() {
        return "SELECT " + newValues() + " FROM " + winners.rows() + " " + source;
    }

    String insert() {
        return Loader.insertInto(target.sql(), columns()) + " " + query();
    }

    List<String> merge() {
        if (!target.takesMerge()) {
            return updateAndInsert();
        } else if (!narrow) {
            return List.of(mergeFrom(winners.rows()));
        }
        return Stream.concat(winners.deleteOthers().stream(), Stream.of(mergeFrom(winners.staging())))
                .toList();
    }

    private List<String> updateAndInsert() {
        String table = target.sql() + " " + stored;
        String insert = insert() + " WHERE NOT EXISTS (SELECT 1 FROM " + table + " WHERE " + sameKey() + ")";
        if (updated().isEmpty()) {
            return List.of(insert);
        }
        String update = "UPDATE " + table + " SET " + assignments() + " FROM " + winners.rows() + " " + source
                + " WHERE " + sameKey() + (keys.hasIncremental() ? " AND " + isNotOlder() : "");
        return List.of(update, insert);
    }

    private String mergeFrom(String rows) {
        String matched = "";
        if (!updated().isEmpty()) {
            boolean conditional = keys.hasIncremental() && !narrow;
            matched =
                    " WHEN MATCHED" + (conditional ? " AND " + isNotOlder() : "") + " THEN UPDATE SET " + assignments();
        }
        return "MERGE INTO " + target.sql() + (narrow ? "" : " " + stored) + " USING " + rows + " " + source + " ON "
                + sameKey() + matched + " WHEN NOT MATCHED THEN INSERT (" + String.join(", ", columns()) + ") VALUES ("
                + newValues() + ")";
    }

    private List<Integer> updated() {
        List<Integer> others = positions.stream()
                .filter(position -> !keys.primary().contains(position))
                .toList();
        return others.isEmpty() && narrow ? keys.primary() : others;
    }

    private String assignments() {
        return updated().stream()
                .map(position -> name(position) + " = " + updatedValue(position))
                .collect(joining(", "));
    }

    private String sameKey() {
        return keys.primary().stream()
                .map(key -> storedValue(key) + " = " + stagedValue(key))
                .collect(joining(" AND "));
    }

    private String isNotOlder() {
        int key = keys.incremental();
        return "(" + storedValue(key) + " IS NULL OR " + stagedValue(key) + " >= " + storedValue(key) + ")";
    }

    private String newValues() {
        return positions.stream()
                .map(position -> {
                    String byDefault = target.column(position).definition().defaultValue();
                    return byDefault != null && staged.anyLacks(position)
                            ? stagedIf(staged.has(source, position), position, byDefault)
                            : stagedValue(position);
                })
                .collect(joining(", "));
    }

    private String updatedValue(int position) {
        List<String> conditions = new ArrayList<>();
        if (narrow && keys.hasIncremental()) {
            conditions.add(isNotOlder());
        }
        if (staged.anyLacks(position)) {
            conditions.add(staged.has(source, position));
        }
        return conditions.isEmpty()
                ? stagedValue(position)
                : stagedIf(String.join(" AND ", conditions), position, storedValue(position));
    }

    private String stagedIf(String condition, int position, String otherwise) {
        return "CASE WHEN " + condition + " THEN " + stagedValue(position) + " ELSE " + otherwise + " END";
    }

    private String name(int position) {
        return target.column(position).sql();
    }

    private String stagedValue(int position) {
        return source + "." + name(position);
    }

    private String storedValue(int position) {
        return stored + "." + name(position);
    }
}
