/** What every failure of a step has in common. */
@NullMarked
package io.github.camelvertica.failure;

import org.jspecify.annotations.NullMarked;
