/**
 * A stand-in for a Vertica server, and the way to a real one.
 *
 * <p>The stand-in speaks Vertica's published protocol to the real JDBC driver and runs the SQL on PostgreSQL. It shows
 * what the driver does, and that SQL keeps to the rules written down here. It cannot show what a Vertica server does.
 *
 * <p>{@code Handshake} and {@code Session} speak the protocol. {@code Lexer}, {@code Refusals} and {@code Translator}
 * turn Vertica's SQL into PostgreSQL's, {@code Executor} runs it and {@code Copy} loads. The rules that are easier to
 * state in SQL, such as lengths in bytes, are in this package's {@code .sql} resources.
 */
@NullMarked
package io.github.camelvertica.testkit.vertica;

import org.jspecify.annotations.NullMarked;
