/** The databases that tests run on. It knows drivers and servers, and nothing of the product. */
@NullMarked
package io.github.camelvertica.testkit;

import org.jspecify.annotations.NullMarked;
