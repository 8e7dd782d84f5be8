/** The {@code vertica-select} endpoint. */
@NullMarked
package io.github.camelvertica.select;

import org.jspecify.annotations.NullMarked;
