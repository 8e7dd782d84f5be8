/** Connections, transactions and statements. */
@NullMarked
package io.github.camelvertica.internal.jdbc;

import org.jspecify.annotations.NullMarked;
