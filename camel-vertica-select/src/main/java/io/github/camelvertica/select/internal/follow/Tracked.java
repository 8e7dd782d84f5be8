package io.github.camelvertica.select.internal.follow;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.sql.Name;
import java.util.List;
import java.util.Locale;

/** Names as a checkpoint stores them. */
final class Tracked {
    private Tracked() {}

    /** One spelling for those that differ only in the case of an unquoted name. */
    static String name(List<Name> parts) {
        return parts.stream()
                .map(part -> part.quoted() ? part.toString() : part.text().toLowerCase(Locale.ROOT))
                .collect(joining("."));
    }
}
