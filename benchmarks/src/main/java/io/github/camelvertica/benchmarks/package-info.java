/** Times the endpoints beside stock Camel and raw JDBC, interleaved in one JVM. Peers get their best settings, and ours get none. */
@NullMarked
package io.github.camelvertica.benchmarks;

import org.jspecify.annotations.NullMarked;
