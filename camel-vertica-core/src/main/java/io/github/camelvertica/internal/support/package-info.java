/** Small pieces that know nothing of databases, documents or Camel. */
@NullMarked
package io.github.camelvertica.internal.support;

import org.jspecify.annotations.NullMarked;
