/** SQL as text: the scanner, names, placeholders and templates. Nothing here touches a database. */
@NullMarked
package io.github.camelvertica.sql;

import org.jspecify.annotations.NullMarked;
