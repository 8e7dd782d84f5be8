/** The base of every component, endpoint and producer. No other package of this module knows Camel. */
@NullMarked
package io.github.camelvertica.camel;

import org.jspecify.annotations.NullMarked;
