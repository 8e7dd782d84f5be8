package io.github.camelvertica.account;

import static java.util.stream.Collectors.joining;

import io.github.camelvertica.internal.jdbc.Vendors;
import io.github.camelvertica.spi.AccountUrl;
import io.github.camelvertica.spi.Dialect;
import io.github.camelvertica.spi.DriverSettings;
import io.github.camelvertica.spi.Vendor;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An account's URL, translated for its driver.
 *
 * @param vendor null for a {@code jdbc:} URL of a driver that we do not know, which may wrap one that we do
 * @param properties the driver's, with the user and the password
 * @param description safe to print
 */
record Target(
        @Nullable Vendor vendor,
        @Nullable DriverSettings settings,
        String jdbcUrl,
        Map<String, String> properties,
        String description) {
    private static final Pattern JDBC_URL = Pattern.compile("(jdbc:(\\w+):).*", Pattern.DOTALL);

    /** A driver would take the password for a port, and log it. */
    private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("jdbc:\\w++://[^\\[/?;:]*+:(?!\\d++[/;?,]).*@");

    static Target of(String url, Vendor.Timeouts timeouts) {
        Matcher jdbc = JDBC_URL.matcher(url.strip());
        if (jdbc.matches()) {
            Optional<Vendor> known = Vendors.ofScheme(jdbc.group(2));
            if (known.isPresent() && LOGIN_BEFORE_HOST.matcher(jdbc.group()).lookingAt()) {
                throw new IllegalArgumentException("A jdbc: URL takes no user:password@ before its host. Leave out"
                        + " 'jdbc:', or set the account's username and password.");
            }
            return known.map(vendor -> of(vendor, vendor.settings(jdbc.group()), jdbc.group(1)))
                    .orElseGet(() -> new Target(null, null, jdbc.group(), Map.of(), jdbc.group(1)));
        }
        AccountUrl parts = AccountUrl.parse(url);
        Vendor vendor = Vendors.ofScheme(parts.scheme())
                .orElseThrow(() -> new IllegalArgumentException("An account's URL cannot start with " + parts.scheme()
                        + "://. It starts with "
                        + Vendors.all().stream()
                                .map(known -> known.schemes().get(0) + "://")
                                .collect(joining(", "))
                        + " or jdbc:."));
        return of(vendor, vendor.settings(parts, timeouts), parts.toString()).as(parts.user(), parts.password());
    }

    private static Target of(Vendor vendor, DriverSettings settings, String description) {
        return new Target(vendor, settings, settings.jdbcUrl(), settings.properties(), description);
    }

    /** With this user and password, where they are given. As properties, because drivers log their URLs. */
    Target as(@Nullable String user, @Nullable String password) {
        Map<String, String> all = new LinkedHashMap<>(properties);
        if (user != null && !user.isEmpty()) {
            all.put("user", user);
        }
        if (password != null && !password.isEmpty()) {
            all.put("password", password);
        }
        return new Target(vendor, settings, jdbcUrl, all, description);
    }

    @Nullable
    Dialect dialect() {
        return settings == null ? null : settings.dialect();
    }

    @Override
    public String toString() {
        return description;
    }
}
