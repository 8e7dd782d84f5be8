package io.github.camelvertica.internal.step.isolation;

import io.github.camelvertica.internal.input.Document;
import java.util.List;

/** A document, and what its writer has made of it. */
record Item<T>(Document document, T prepared) {

    int index() {
        return Math.toIntExact(document.index());
    }

    static <T> List<T> preparedOf(List<Item<T>> items) {
        return items.stream().map(Item::prepared).toList();
    }
}
