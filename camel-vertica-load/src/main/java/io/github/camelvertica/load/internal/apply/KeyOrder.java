package io.github.camelvertica.load.internal.apply;

import static java.util.Objects.requireNonNull;

import io.github.camelvertica.internal.value.Value;
import io.github.camelvertica.load.internal.schema.Keys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches the keys of rows as they pass, to spare the database a sort or a scan where Java can order them. */
final class KeyOrder {
    private final Destination destination;
    private final Keys keys;
    private final boolean ordersVersions;
    private @Nullable Object @Nullable [] previous;
    private boolean keysAscend;
    private boolean versionsAscend;
    private @Nullable Object least;
    private @Nullable Object greatest;
    private long count;

    KeyOrder(Destination destination) {
        this.destination = destination;
        keys = destination.keys();
        ordersVersions = keys.hasIncremental() && keys.isOrderedInJava(destination.target());
        versionsAscend = keys.isOrderedInJava(destination.target());
        keysAscend = !keys.primary().isEmpty()
                && destination.table().key().stream().allMatch(key -> Keys.isOrderedInJava(key.type()));
    }

    /** Of rows whose incremental keys Java can order. */
    static KeyRange rangeOf(Destination destination, List<@Nullable Object[]> rows) {
        if (!destination.keys().hasIncremental()) {
            return new KeyRange(null, null);
        }
        KeyOrder order = new KeyOrder(destination);
        rows.forEach(order::note);
        return requireNonNull(order.range());
    }

    /** The row must not change afterwards. */
    void note(@Nullable Object[] row) {
        count++;
        keysAscend = keysAscend && (previous == null || follows(row, previous));
        previous = row;
        if (!ordersVersions) {
            return;
        }
        Object version = keys.versionOf(row);
        if (version == null) {
            versionsAscend &= greatest == null;
        } else if (greatest == null || Keys.compare(version, greatest) >= 0) {
            least = least == null ? version : least;
            greatest = version;
        } else {
            versionsAscend = false;
            least = least == null || Keys.compare(version, least) < 0 ? version : least;
        }
    }

    private boolean follows(@Nullable Object[] row, @Nullable Object[] before) {
        for (int key : keys.primary()) {
            int order = Keys.compare(requireNonNull(row[key]), requireNonNull(before[key]));
            if (order != 0) {
                return order > 0;
            }
        }
        return false;
    }

    /** If not, no two rows have the same key. */
    boolean mayRepeatKeys() {
        return !keys.primary().isEmpty() && !keysAscend && count > 1;
    }

    /** If not, no row has a lower incremental key than one before it. */
    boolean mayGoBack() {
        return !versionsAscend;
    }

    /** Null if only the database can order the incremental keys. */
    @Nullable
    KeyRange range() {
        if (!keys.isOrderedInJava(destination.target())) {
            return null;
        }
        return new KeyRange(asResult(least), asResult(greatest));
    }

    private @Nullable Object asResult(@Nullable Object version) {
        return version == null
                ? null
                : new Value(destination.columns().get(keys.incremental()).type(), version).toResult();
    }
}
