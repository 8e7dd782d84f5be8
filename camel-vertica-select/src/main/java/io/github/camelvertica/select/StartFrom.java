package io.github.camelvertica.select;

/** Where a consumer begins whose checkpoint has no position yet. */
public enum StartFrom {
    beginning,
    now
}
