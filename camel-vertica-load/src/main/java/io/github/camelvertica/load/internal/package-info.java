/** How a load runs. */
@NullMarked
package io.github.camelvertica.load.internal;

import org.jspecify.annotations.NullMarked;
