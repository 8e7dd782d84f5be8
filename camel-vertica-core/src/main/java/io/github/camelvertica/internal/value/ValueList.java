package io.github.camelvertica.internal.value;

import java.util.List;

/** The items that a placeholder inside {@code IN (...)} expands to. */
public record ValueList(SqlType type, List<Value> items) implements Argument {}
