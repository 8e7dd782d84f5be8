/** All that differs between databases. Each has one package below this one. */
@NullMarked
package io.github.camelvertica.dialect;

import org.jspecify.annotations.NullMarked;
