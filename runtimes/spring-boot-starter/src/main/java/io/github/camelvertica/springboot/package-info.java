/** Configures the components and an account from Spring Boot's properties. */
@NullMarked
package io.github.camelvertica.springboot;

import org.jspecify.annotations.NullMarked;
