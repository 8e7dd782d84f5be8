package io.github.camelvertica.load.internal;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a load does with the rows that the table already has. */
public enum Strategy {
    APPEND,
    REPLACE,
    MERGE,
    DELETE_INSERT;

    private static final String CHOICES = "append, replace, merge or delete+insert";

    public static Strategy parse(@Nullable String text) {
        if (text == null) {
            throw new IllegalArgumentException("A load needs a strategy: " + CHOICES + ".");
        }
        // Behind toD and enrich, Camel has turned the plus into a space.
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "append" -> APPEND;
            case "replace" -> REPLACE;
            case "merge" -> MERGE;
            case "delete+insert", "delete insert", "deleteinsert" -> DELETE_INSERT;
            default -> throw new IllegalArgumentException("strategy must be " + CHOICES + ".");
        };
    }

    public boolean deletesRows() {
        return this == REPLACE || this == DELETE_INSERT;
    }
}
