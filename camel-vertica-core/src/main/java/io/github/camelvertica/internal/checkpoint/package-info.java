/** Named positions that commit with the rows that they stand for. */
@NullMarked
package io.github.camelvertica.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
