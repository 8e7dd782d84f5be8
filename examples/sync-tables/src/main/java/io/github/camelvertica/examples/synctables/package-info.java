/** Starts the routes of {@code camel/sync.yaml}. */
@NullMarked
package io.github.camelvertica.examples.synctables;

import org.jspecify.annotations.NullMarked;
