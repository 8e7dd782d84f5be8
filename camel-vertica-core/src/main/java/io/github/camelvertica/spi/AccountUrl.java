package io.github.camelvertica.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code scheme://user:password@host:port/path?key=value}, with its parts percent-decoded. No message quotes more of
 * it than a key, since a mistyped URL may hold its password anywhere.
 *
 * @param host empty if there is none; an IPv6 address keeps its brackets
 * @param port -1 if there is none
 * @param path without its first slash
 */
public record AccountUrl(
        String scheme,
        @Nullable String user,
        @Nullable String password,
        String host,
        int port,
        String path,
        Map<String, String> options) {
    private static final String DRIVER_PREFIX = "jdbc.";
    private static final int MAX_PORT = 65_535;

    // java.net.URI gives no host for a name with an underscore, and its errors quote the whole URL.
    private static final Pattern FORM = Pattern.compile("(?<scheme>[A-Za-z]++)://"
            + "(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
            + "(?<host>\\[[\\p{XDigit}:.]++]|[\\w.-]*+)(?::(?<port>\\d{1,5}))?"
            + "(?:/(?<path>[^?]*+))?(?:\\?(?<query>.*+))?");

    /** As in a JDBC URL, where it may be the password. The path is printed. */
    private static final Pattern OPTION_IN_PATH = Pattern.compile("[;&]\\s*+[\\w.]++=");

    /** @throws IllegalArgumentException if the text does not have this form */
    public static AccountUrl parse(String url) {
        Matcher parts = FORM.matcher(url.strip());
        if (!parts.matches() || hasStrayPassword(parts)) {
            throw malformed();
        }
        String path = Objects.requireNonNullElse(parts.group("path"), "");
        if (OPTION_IN_PATH.matcher(path).find()) {
            throw new IllegalArgumentException(
                    "The account's URL has an option in its path. Put ? before the first option, and & between them.");
        }
        int port = parts.group("port") == null ? -1 : Integer.parseInt(parts.group("port"));
        if (port == 0 || port > MAX_PORT) {
            throw new IllegalArgumentException("The port in the account's URL is not between 1 and " + MAX_PORT + ".");
        }
        return new AccountUrl(
                parts.group("scheme").toLowerCase(Locale.ROOT),
                parts.group("user") == null ? null : decode(parts.group("user")),
                parts.group("password") == null ? null : decode(parts.group("password")),
                parts.group("host"),
                port,
                decode(path),
                parseOptions(Objects.requireNonNullElse(parts.group("query"), "")));
    }

    /** {@code host:port}. */
    public String address(int defaultPort) {
        if (host.isEmpty()) {
            throw new IllegalArgumentException("The " + scheme + ":// URL names no host.");
        }
        return host + ":" + (port < 0 ? defaultPort : port);
    }

    /**
     * The vendor's properties, overridden by the URL's {@code jdbc.NAME=value} options.
     *
     * @param knownKeys the other options that the vendor has read
     * @throws IllegalArgumentException if the URL has yet another
     */
    public Map<String, String> driverProperties(Map<String, String> defaults, String... knownKeys) {
        Map<String, String> properties = new LinkedHashMap<>(defaults);
        options.forEach((key, value) -> {
            if (key.startsWith(DRIVER_PREFIX)) {
                String name = key.substring(DRIVER_PREFIX.length());
                properties.keySet().removeIf(name::equalsIgnoreCase);
                properties.put(name, value);
            } else if (!List.of(knownKeys).contains(key)) {
                if (options.toString().contains("@")) {
                    // The key may be a piece of a password with a question mark in it.
                    throw malformed();
                }
                throw new IllegalArgumentException(scheme + ":// has no option '" + key + "'. It takes "
                        + Stream.of(knownKeys).map(known -> known + ", ").collect(joining())
                        + "jdbc.NAME=value for a property of the driver.");
            }
        });
        return properties;
    }

    /** The option's value, which must be one of those given, in any letter case. */
    public String choice(String key, String byDefault, Collection<String> allowed) {
        String value = options.getOrDefault(key, byDefault).toLowerCase(Locale.ROOT);
        if (!allowed.contains(value)) {
            throw new IllegalArgumentException(
                    key + " in the account's URL must be one of " + String.join(", ", new TreeSet<>(allowed)) + ".");
        }
        return value;
    }

    public boolean flag(String key, boolean byDefault) {
        String value = choice(key, String.valueOf(byDefault), List.of("0", "1", "false", "true"));
        return value.equals("1") || value.equals("true");
    }

    @Override
    public String toString() {
        return scheme + "://" + host + (port < 0 ? "" : ":" + port) + "/" + path;
    }

    /** With an unescaped slash or question mark in the password, the user would be taken for the host. */
    private static boolean hasStrayPassword(Matcher parts) {
        String path = Objects.requireNonNullElse(parts.group("path"), "");
        String firstKey = Objects.requireNonNullElse(parts.group("query"), "").split("=", 2)[0];
        return !parts.group("host").isEmpty() && (path + firstKey).contains("@");
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException(
                "The account's URL is not of the form scheme://user:password@host:port/database?option=value, with"
                        + " known options. In a password, write / as %2F, ? as %3F and % as %25.");
    }

    private static Map<String, String> parseOptions(String query) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String pair : query.isEmpty() ? new String[0] : query.split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2 || options.put(decode(sides[0]), decode(sides[1])) != null) {
                throw new IllegalArgumentException(
                        "Each option in the account's URL must be key=value, and given once.");
            }
        }
        return Collections.unmodifiableMap(options);
    }

    /** Leaves a plus as it is. */
    public static String decode(String part) {
        String decoded;
        try {
            decoded = URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesThePart) {
            throw strayPercent();
        }
        // The decoder puts this in place of bytes that are not UTF-8, as in the password 100%ace.
        if (decoded.indexOf('\ufffd') >= 0) {
            throw strayPercent();
        }
        return decoded;
    }

    private static IllegalArgumentException strayPercent() {
        return new IllegalArgumentException("The account's URL has a % that starts no UTF-8 escape. Write it as %25.");
    }
}
