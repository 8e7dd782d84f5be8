package io.github.camelvertica.internal.value;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names and types of a result's columns, shared by all its rows. */
public final class Columns implements Serializable {
    private static final long serialVersionUID = 1L;
    public static final Columns NONE = new Columns(List.of(), List.of());

    private final List<String> names;
    private final List<SqlType> types;
    private final Map<String, Integer> positions = new HashMap<>();
    private final boolean immutable;

    public Columns(List<String> names, List<SqlType> types) {
        this.names = List.copyOf(names);
        this.types = List.copyOf(types);
        immutable = types.stream().map(SqlType::kind).allMatch(kind -> kind.isPlain() && kind != Kind.BINARY);
        for (int i = 0; i < names.size(); i++) {
            positions.putIfAbsent(names.get(i), i);
        }
    }

    /** These and a field that is not from the database. */
    public Columns plus(String name) {
        return new Columns(
                Stream.concat(names.stream(), Stream.of(name)).toList(),
                Stream.concat(types.stream(), Stream.of(SqlType.ANY)).toList());
    }

    public List<String> names() {
        return names;
    }

    /** {@link SqlType#ANY} for a field that came from a document and not from the database. */
    public List<SqlType> types() {
        return types;
    }

    public int size() {
        return names.size();
    }

    /** Whether the values that a database gives for these columns can never change, so that rows may share them. */
    boolean areImmutable() {
        return immutable;
    }

    /** The first position of the name, or -1. */
    public int indexOf(@Nullable Object name) {
        return positions.getOrDefault(name, -1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Columns that && names.equals(that.names) && types.equals(that.types));
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(i -> names.get(i) + " " + types.get(i).name())
                .collect(joining(", "));
    }

    /** The position of exactly this name, else of the first that differs only in case, else -1. */
    public int indexIgnoringCase(String name) {
        return indexOf(name) >= 0
                ? indexOf(name)
                : IntStream.range(0, size())
                        .filter(i -> names.get(i).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }
}
