/** What a database holds: schemas, tables and columns. */
@NullMarked
package io.github.camelvertica.catalog;

import org.jspecify.annotations.NullMarked;
