/** The {@code vertica-lookup} endpoint. A document becomes a key, equal keys are asked once and in batches, and each answer is merged with its documents. */
@NullMarked
package io.github.camelvertica.lookup;

import org.jspecify.annotations.NullMarked;
