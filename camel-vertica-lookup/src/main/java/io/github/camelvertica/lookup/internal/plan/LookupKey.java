package io.github.camelvertica.lookup.internal.plan;

import io.github.camelvertica.internal.value.Argument;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SizeEstimator;
import io.github.camelvertica.internal.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The converted values that one document asks with: those of its key columns, then the placeholders of the other clauses. */
public final class LookupKey {
    /** If more keys than this must share each first value, that alone does not sort them well enough. */
    private static final int MOST_OF_ONE_LEADER = 100;

    private final Argument[] arguments;
    private final int hash;

    /** The first value if it is an integer, which settles most comparisons without a look at the others. */
    private final long leading;

    public LookupKey(Argument[] arguments) {
        this.arguments = arguments;
        hash = Arrays.hashCode(arguments);
        leading = arguments.length > 0 && arguments[0] instanceof Value value && value.content() instanceof Long number
                ? number
                : 0;
    }

    public int size() {
        return arguments.length;
    }

    public Argument at(int position) {
        return arguments[position];
    }

    public Argument[] range(int from, int to) {
        return Arrays.copyOfRange(arguments, from, to);
    }

    /**
     * What keys must have in common to share a query: the type of each value, since the type decides what an
     * expression means, and the whole of each list, which cannot be a column of the table of keys.
     */
    Object shapeAt(int position) {
        return arguments[position] instanceof Value value && value.type().kind() != Kind.ARRAY
                ? value.type()
                : arguments[position];
    }

    public boolean hasShapeOf(LookupKey other) {
        for (int i = 0; i < arguments.length; i++) {
            if (!Objects.equals(shapeAt(i), other.shapeAt(i))) {
                return false;
            }
        }
        return true;
    }

    public List<Object> shape() {
        return IntStream.range(0, arguments.length).mapToObj(this::shapeAt).toList();
    }

    /** Keys of one shape, with those together that are near each other in an index. It need not be the database's order. */
    public static List<LookupKey> sorted(List<LookupKey> keys) {
        LongSummaryStatistics leading =
                keys.stream().mapToLong(key -> key.leading).summaryStatistics();
        int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(keys.size());
        long spread = leading.getMax() - leading.getMin();
        if (spread <= keys.size() / MOST_OF_ONE_LEADER || Long.numberOfLeadingZeros(spread) <= placeBits) {
            return keys.stream().sorted(LookupKey::compare).toList();
        }
        // Each key's first value and its place fit in one number, and numbers sort five times as fast as objects.
        long[] packed = new long[keys.size()];
        Arrays.setAll(packed, place -> (keys.get(place).leading - leading.getMin()) << placeBits | place);
        Arrays.sort(packed);
        return Arrays.stream(packed)
                .mapToObj(number -> keys.get((int) (number & ((1L << placeBits) - 1))))
                .toList();
    }

    /** By those of their values that Java can order. */
    @SuppressWarnings("unchecked") // The two are of one class.
    private static int compare(LookupKey one, LookupKey other) {
        int order = Long.compare(one.leading, other.leading);
        for (int i = 0; i < one.arguments.length && order == 0; i++) {
            Object mine = one.arguments[i] instanceof Value value ? value.content() : null;
            Object theirs = other.arguments[i] instanceof Value value ? value.content() : null;
            if (mine instanceof Long number && theirs instanceof Long otherNumber) {
                order = Long.compare(number, otherNumber);
            } else if (!(mine instanceof Comparable) || !(theirs instanceof Comparable)) {
                order = Boolean.compare(mine instanceof Comparable, theirs instanceof Comparable);
            } else if (mine.getClass() == theirs.getClass()) {
                order = ((Comparable<Object>) mine).compareTo(theirs);
            } else {
                order = mine.getClass().getName().compareTo(theirs.getClass().getName());
            }
        }
        return order;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LookupKey that && hash == that.hash && Arrays.equals(arguments, that.arguments);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** Roughly what its values keep in memory. */
    public long bytes() {
        SizeEstimator size = new SizeEstimator(Integer.MAX_VALUE);
        size.add(arguments);
        return size.bytes();
    }
}
