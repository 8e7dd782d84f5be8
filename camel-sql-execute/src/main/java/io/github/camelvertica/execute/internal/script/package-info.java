/** A script's statements, and one run of them. */
@NullMarked
package io.github.camelvertica.execute.internal.script;

import org.jspecify.annotations.NullMarked;
