/** How a lookup runs. */
@NullMarked
package io.github.camelvertica.lookup.internal;

import org.jspecify.annotations.NullMarked;
