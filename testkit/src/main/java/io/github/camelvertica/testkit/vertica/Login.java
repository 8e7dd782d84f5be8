package io.github.camelvertica.testkit.vertica;

import java.util.Map;

/** What a client sent to start a session, whether or not it was let in. */
public record Login(Map<String, String> parameters, boolean encrypted) {}
