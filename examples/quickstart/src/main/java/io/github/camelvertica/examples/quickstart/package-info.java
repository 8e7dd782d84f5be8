/** Runs {@code orders.camel.yaml} on generated orders. */
@NullMarked
package io.github.camelvertica.examples.quickstart;

import org.jspecify.annotations.NullMarked;
