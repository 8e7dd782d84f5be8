/** Work on many documents or requests at once, with an outcome for each. */
@NullMarked
package io.github.camelvertica.internal.batch;

import org.jspecify.annotations.NullMarked;
