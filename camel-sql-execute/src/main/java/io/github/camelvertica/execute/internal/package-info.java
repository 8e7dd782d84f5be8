/** How a script runs for an exchange. */
@NullMarked
package io.github.camelvertica.execute.internal;

import org.jspecify.annotations.NullMarked;
