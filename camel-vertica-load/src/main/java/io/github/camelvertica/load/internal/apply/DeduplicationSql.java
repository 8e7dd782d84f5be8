package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.load.internal.schema.Keys;
import io.github.camelvertica.load.internal.schema.Target;
import io.github.camelvertica.spi.Loader;
import java.util.List;
import java.util.Optional;

/** The SQL that picks one staged row for each key: that of the highest incremental key, and of those the last. */
record DeduplicationSql(Target target, Keys keys, StagedRows staged, String staging, Loader loader) {
    /** A table or a query in parentheses. */
    String rows() {
        if (!staged.mayRepeatKeys()) {
            return staging;
        }
        return "("
                + loader.firstOfEachKey(staging, keyNames(), bestFirst())
                        .orElseGet(() -> "SELECT * FROM " + ranked() + " = 1")
                + ")";
    }

    /** Leaves only them in the staging table, if it may hold others. */
    Optional<String> deleteOthers() {
        String others = "SELECT " + staged.place() + " FROM " + ranked() + " > 1";
        return staged.mayRepeatKeys()
                ? Optional.of("DELETE FROM " + staging + " WHERE " + staged.place() + " IN (" + others + ")")
                : Optional.empty();
    }

    /** What lets the database plan a join to them well, if it needs anything. */
    Optional<String> analyze() {
        return staged.mayRepeatKeys() ? loader.analyze(staging, keyNames()) : Optional.empty();
    }

    /** The staged rows, up to the comparison of their rank among those of one key. */
    private String ranked() {
        String rank = staged.unusedName("rank");
        return "(SELECT *, ROW_NUMBER() OVER (PARTITION BY " + String.join(", ", keyNames()) + " ORDER BY "
                + bestFirst() + ") AS " + rank + " FROM " + staging + ") ranked WHERE " + rank;
    }

    private List<String> keyNames() {
        return keys.primary().stream().map(key -> target.column(key).sql()).toList();
    }

    private String bestFirst() {
        String last = staged.place() + " DESC";
        if (!keys.hasIncremental()) {
            return last;
        }
        // Databases differ in where they sort a null.
        String key = target.column(keys.incremental()).sql();
        return "CASE WHEN " + key + " IS NULL THEN 1 ELSE 0 END, " + key + " DESC, " + last;
    }
}
