/** Redshift for tests: a real one, and a stand-in. */
@NullMarked
package io.github.camelvertica.testkit.redshift;

import org.jspecify.annotations.NullMarked;
