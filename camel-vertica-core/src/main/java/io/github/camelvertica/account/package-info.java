/** A pooled connection to one database. */
@NullMarked
package io.github.camelvertica.account;

import org.jspecify.annotations.NullMarked;
