package io.github.camelvertica.testkit;

import java.net.URI;
import java.util.Optional;

/** The variables that name real services. No message quotes one, since it holds a secret. */
public final class Environment {
    private Environment() {}

    public static Optional<String> whyUnset(String variable) {
        String value = System.getenv(variable);
        return value == null || value.isBlank() ? Optional.of(variable + " is not set") : Optional.empty();
    }

    /** An account's URL, with its credentials. */
    public static URI url(String variable, String scheme) {
        String advice = variable + " must look like " + scheme + "://user:password@host/path";
        try {
            URI url = new URI(String.valueOf(System.getenv(variable)));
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
