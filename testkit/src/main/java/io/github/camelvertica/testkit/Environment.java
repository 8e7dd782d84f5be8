package io.github.camelvertica.testkit;

import java.net.URI;
import java.util.Optional;

/** The variables that name real services. No message quotes one, since it holds a secret. */
public final class Environment {
    private Environment() {}

    /** Empty also if it is blank. */
    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    public static Optional<String> whyUnset(String name) {
        return variable(name).isEmpty() ? Optional.of(name + " is not set") : Optional.empty();
    }

    /** An account's URL, with its credentials. */
    public static URI url(String variable, String scheme) {
        return url(variable, variable(variable).orElse(""), scheme);
    }

    /** The same, from the variable's value. */
    public static URI url(String variable, String value, String scheme) {
        String advice = variable + " must look like " + scheme + "://user:password@host/path";
        try {
            URI url = new URI(value);
            if (scheme.equals(url.getScheme()) && url.getHost() != null && url.getUserInfo() != null) {
                return url;
            }
        } catch (java.net.URISyntaxException quotesTheUrl) {
            throw new IllegalArgumentException(advice);
        }
        throw new IllegalArgumentException(advice);
    }

    public static String withOption(URI url, String option) {
        return url + (url.getRawQuery() == null ? "?" : "&") + option;
    }
}
