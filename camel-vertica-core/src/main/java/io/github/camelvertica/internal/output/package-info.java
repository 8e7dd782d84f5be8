/** Results in other forms than maps: as CSV or JSON Lines, as beans, and with their JSON parsed. */
@NullMarked
package io.github.camelvertica.internal.output;

import org.jspecify.annotations.NullMarked;
