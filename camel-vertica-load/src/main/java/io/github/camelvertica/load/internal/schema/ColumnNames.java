package io.github.camelvertica.load.internal.schema;

import io.github.camelvertica.internal.input.FieldNames;
import io.github.camelvertica.internal.sql.Name;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Finds the column that a name means. Columns have positions from 0, and a name that has none gets a negative constant. */
public final class ColumnNames {
    public static final int NO_COLUMN = -1;
    public static final int GENERATED = -2;
    public static final int AMBIGUOUS = -3;

    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> inAnyCase = new HashMap<>();
    private final Map<String, Integer> loose = new HashMap<>();

    /** @param position may be {@link #GENERATED} */
    void add(String name, int position) {
        exact.put(name, position);
        inAnyCase.merge(lowerCase(name), position, (one, other) -> AMBIGUOUS);
        loose.merge(FieldNames.loose(name), position, (one, other) -> AMBIGUOUS);
    }

    ColumnNames copy() {
        ColumnNames copy = new ColumnNames();
        exact.forEach(copy::add);
        return copy;
    }

    /** The column of exactly this name, else the only one that differs in case or padding. */
    public int own(String name) {
        Integer position = exact.get(name);
        position = position == null ? inAnyCase.get(lowerCase(name)) : position;
        return position == null ? inAnyCase.getOrDefault(lowerCase(FieldNames.bare(name)), NO_COLUMN) : position;
    }

    /** The name's {@link #own} column, else the only one that differs in case, spaces, hyphens or underscores. */
    public int find(String name) {
        int position = own(name);
        return position == NO_COLUMN ? loose.getOrDefault(FieldNames.loose(name), NO_COLUMN) : position;
    }

    /** The same for the name of a key, which is exact only in quotes. */
    public int find(Name name) {
        return find(name.quoted() ? name.text() : lowerCase(name.text()));
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
