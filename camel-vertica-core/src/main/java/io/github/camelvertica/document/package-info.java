/** The failures of documents, and the options that shape results. */
@NullMarked
package io.github.camelvertica.document;

import org.jspecify.annotations.NullMarked;
