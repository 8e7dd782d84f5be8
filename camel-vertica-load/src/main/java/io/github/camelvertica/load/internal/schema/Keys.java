package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.load.internal.Load;
import java.util.List;

/**
 * Where a load's keys are among the target's columns.
 *
 * @param incremental negative if there is none
 */
public record Keys(List<Integer> primary, int incremental) {
    public static Keys of(Load load, Target target) {
        return new Keys(
                load.primaryKey().stream()
                        .map(name -> find("primaryKey", name, target))
                        .distinct()
                        .toList(),
                load.incrementalKey() == null ? -1 : find("incrementalKey", load.incrementalKey(), target));
    }

    private static int find(String option, Name name, Target target) {
        int position = target.names().find(name);
        if (position < 0) {
            throw new StatementException(
                    "The " + option + " " + name + " " + target.whyNoColumn(name.text()), "Check the name.");
        }
        return position;
    }

    public boolean hasIncremental() {
        return incremental >= 0;
    }

    /** Whether the greatest incremental key can be found without the database. */
    public boolean isOrderedInJava(Target target) {
        return !hasIncremental() || isOrderedInJava(target.column(incremental).type());
    }

    /** Whether {@link #compare} orders the type's values as every database does. Text depends on a collation. */
    public static boolean isOrderedInJava(SqlType type) {
        return type.kind().hasExactEquality() && type.kind() != Kind.UUID;
    }

    @SuppressWarnings("unchecked") // The values of one column have one class, apart from the doubles below.
    public static int compare(Object one, Object other) {
        if (one instanceof Double || other instanceof Double) {
            // A decimal that is not finite. PostgreSQL also puts NaN above all the others.
            return Double.compare(
                    one instanceof Double special ? special : 0, other instanceof Double special ? special : 0);
        }
        return ((Comparable<Object>) one).compareTo(other);
    }
}
