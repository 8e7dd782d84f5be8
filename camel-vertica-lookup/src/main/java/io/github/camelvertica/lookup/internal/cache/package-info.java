/** Results that are kept between exchanges. */
@NullMarked
package io.github.camelvertica.lookup.internal.cache;

import org.jspecify.annotations.NullMarked;
