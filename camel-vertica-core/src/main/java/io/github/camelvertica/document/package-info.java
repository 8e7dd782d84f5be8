/** Documents on their way in and out: reading bodies, result rows, merging, and the failures of one document. */
@NullMarked
package io.github.camelvertica.document;

import org.jspecify.annotations.NullMarked;
