/** SQL as text: the scanner, names, placeholders and templates. Nothing here touches a database. */
@NullMarked
package io.github.camelvertica.internal.sql;

import org.jspecify.annotations.NullMarked;
