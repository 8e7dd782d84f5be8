/** Asks the database for many keys at once. */
@NullMarked
package io.github.camelvertica.lookup.internal.fetch;

import org.jspecify.annotations.NullMarked;
