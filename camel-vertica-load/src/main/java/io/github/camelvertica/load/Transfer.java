package io.github.camelvertica.load;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.dialect.Loader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The SQL that moves staged rows, as {@code s}, into the target, as {@code t}. */
final class Transfer {
    private final Target target;
    private final Keys keys;
    private final StagedRows staged;
    private final String staging;
    private final List<Integer> positions;

    Transfer(Target target, Keys keys, StagedRows staged, String staging) {
        this.target = target;
        this.keys = keys;
        this.staged = staged;
        this.staging = staging;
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
        return "SELECT " + newValues() + " FROM " + winners() + " s";
    }

    String insert() {
        return Loader.insertInto(target.sql(), columns()) + " " + query();
    }

    /** @param narrow whether both clauses must be there, and take no condition */
    String merge(boolean narrow) {
        List<Integer> updated = positions.stream()
                .filter(position -> !keys.primary().contains(position))
                .toList();
        if (updated.isEmpty() && narrow) {
            updated = keys.primary();
        }
        String matched = "";
        if (!updated.isEmpty()) {
            boolean conditional = keys.hasIncremental() && !narrow;
            matched = " WHEN MATCHED" + (conditional ? " AND " + isNotOlder() : "") + " THEN UPDATE SET "
                    + updated.stream()
                            .map(position -> name(position) + " = " + updatedValue(position, narrow))
                            .collect(joining(", "));
        }
        return "MERGE INTO " + target.sql() + " t USING " + winners() + " s ON "
                + keys.primary().stream()
                        .map(key -> "t." + name(key) + " = s." + name(key))
                        .collect(joining(" AND "))
                + matched + " WHEN NOT MATCHED THEN INSERT (" + String.join(", ", columns()) + ") VALUES ("
                + newValues() + ")";
    }

    /** One staged row for each key: that of the highest incremental key, and of those the last. */
    private String winners() {
        if (!staged.mayRepeatKeys()) {
            return staging;
        }
        String order = staged.place() + " DESC";
        if (keys.hasIncremental()) {
            // Databases differ in where they sort a null.
            String key = name(keys.incremental());
            order = "CASE WHEN " + key + " IS NULL THEN 1 ELSE 0 END, " + key + " DESC, " + order;
        }
        String rank = staged.unusedName("rank");
        return "(SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY "
                + keys.primary().stream().map(this::name).collect(joining(", ")) + " ORDER BY " + order + ") AS "
                + rank + " FROM " + staging + ") ranked WHERE " + rank + " = 1)";
    }

    private String isNotOlder() {
        String key = name(keys.incremental());
        return "(t." + key + " IS NULL OR s." + key + " >= t." + key + ")";
    }

    private String newValues() {
        return positions.stream()
                .map(position -> {
                    String byDefault = target.column(position).definition().defaultValue();
                    return byDefault != null && staged.anyLacks(position)
                            ? stagedIf(staged.has("s", position), position, byDefault)
                            : "s." + name(position);
                })
                .collect(joining(", "));
    }

    private String updatedValue(int position, boolean narrow) {
        List<String> conditions = new ArrayList<>();
        if (narrow && keys.hasIncremental()) {
            conditions.add(isNotOlder());
        }
        if (staged.anyLacks(position)) {
            conditions.add(staged.has("s", position));
        }
        return conditions.isEmpty()
                ? "s." + name(position)
                : stagedIf(String.join(" AND ", conditions), position, "t." + name(position));
    }

    private String stagedIf(String condition, int position, String otherwise) {
        return "CASE WHEN " + condition + " THEN s." + name(position) + " ELSE " + otherwise + " END";
    }

    private String name(int position) {
        return target.column(position).sql();
    }
}
