/** How a select runs. */
@NullMarked
package io.github.camelvertica.select.internal;

import org.jspecify.annotations.NullMarked;
