/** What routes use beside the endpoints: shared options, headers and the error document. */
@NullMarked
package io.github.camelvertica.camel;

import org.jspecify.annotations.NullMarked;
