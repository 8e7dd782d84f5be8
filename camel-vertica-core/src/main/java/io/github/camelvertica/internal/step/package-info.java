/** What the producers and the consumer are composed of. */
@NullMarked
package io.github.camelvertica.internal.step;

import org.jspecify.annotations.NullMarked;
