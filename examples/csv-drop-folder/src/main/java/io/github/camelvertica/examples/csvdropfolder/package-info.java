/** Loads the CSV files that are dropped in a folder. */
@NullMarked
package io.github.camelvertica.examples.csvdropfolder;

import org.jspecify.annotations.NullMarked;
