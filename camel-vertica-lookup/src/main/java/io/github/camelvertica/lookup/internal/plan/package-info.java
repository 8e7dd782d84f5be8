/** What a lookup asks, and the SQL that asks it. */
@NullMarked
package io.github.camelvertica.lookup.internal.plan;

import org.jspecify.annotations.NullMarked;
