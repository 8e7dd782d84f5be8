/** The {@code vertica-load} endpoint. */
@NullMarked
package io.github.camelvertica.load;

import org.jspecify.annotations.NullMarked;
