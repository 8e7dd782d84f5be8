/** What a database supplies. A {@link io.github.camelvertica.spi.Vendor} is found by {@code ServiceLoader}. */
@NullMarked
package io.github.camelvertica.spi;

import org.jspecify.annotations.NullMarked;
