package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.sql.Name;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import io.github.camelvertica.jdbc.StatementException;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.spi.Loader;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a load's keys are among the target's columns.
 *
 * @param incremental negative if there is none
 */
public record Keys(List<Integer> primary, int incremental) {
    private static final Comparator<@Nullable Object> VERSIONS = Comparator.nullsFirst(Keys::compare);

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

    /** Compares two rows by an incremental key that {@link #isOrderedInJava}. A null or absent one is the lowest. */
    public int compareVersions(@Nullable Object[] one, @Nullable Object[] other) {
        return VERSIONS.compare(versionOf(one), versionOf(other));
    }

    /** Null if the row has none. */
    public @Nullable Object versionOf(@Nullable Object[] row) {
        return !hasIncremental() || row[incremental] instanceof Loader.Absent ? null : row[incremental];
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
