package io.github.camelvertica.testkit.redshift;

import io.github.camelvertica.testkit.Environment;
import io.github.camelvertica.testkit.Server;
import java.net.URI;
import java.util.Optional;

/** A real Redshift: the one at {@code REDSHIFT_URL}, which is an account's URL. */
public final class RedshiftServer implements Server {
    private static final String VARIABLE = "REDSHIFT_URL";
    private static final int PORT = 5439;

    private final URI url = Environment.url(VARIABLE, "redshift");

    public static Optional<String> whyUnavailable() {
        return Environment.whyUnset(VARIABLE);
    }

    /** The URL's options are for accounts. This one has no way to escape an ampersand or semicolon in the password. */
    @Override
    public String jdbcUrl(String schema) {
        return "jdbc:redshift://" + url.getHost() + ":" + (url.getPort() < 0 ? PORT : url.getPort()) + url.getPath()
                + "?user=" + url.getUserInfo().replaceFirst(":", "&password=") + "&sslmode=verify-full&currentSchema="
                + schema;
    }

    @Override
    public String accountUrl(String schema) {
        return Environment.withOption(url, "jdbc.currentSchema=" + schema);
    }

    @Override
    public String spell(String sql) {
        return withOwnTypes(sql);
    }

    static String withOwnTypes(String sql) {
        return sql.replaceAll("\\bBYTEA\\b", "VARBYTE");
    }
}
