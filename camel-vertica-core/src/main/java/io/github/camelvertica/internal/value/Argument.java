package io.github.camelvertica.internal.value;

import java.io.Serializable;

/** What one placeholder stands for in one document. */
public sealed interface Argument extends Serializable permits Value, ValueList {}
