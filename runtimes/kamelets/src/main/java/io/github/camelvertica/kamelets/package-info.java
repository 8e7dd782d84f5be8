/** What the Kamelets need beside their YAML. */
@NullMarked
package io.github.camelvertica.kamelets;

import org.jspecify.annotations.NullMarked;
