/** SQL types, and the lossless conversion of Java values to them. */
@NullMarked
package io.github.camelvertica.internal.value;

import org.jspecify.annotations.NullMarked;
