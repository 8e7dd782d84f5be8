/** Running statements: connections, transactions, retries, cancelling, and reading rows. */
@NullMarked
package io.github.camelvertica.jdbc;

import org.jspecify.annotations.NullMarked;
