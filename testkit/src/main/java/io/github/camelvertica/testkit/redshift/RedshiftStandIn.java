package io.github.camelvertica.testkit.redshift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.camelvertica.testkit.PostgresServer;
import io.github.camelvertica.testkit.Server;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for Redshift: its real driver, talking to the embedded PostgreSQL through {@link RedshiftSockets}. Here
 * backslashes escape, a transaction sees one snapshot, and comparing VARCHARs ignores trailing blanks. It does not
 * show Redshift's planner, its errors, its binary formats, its SUPER type, or that TRUNCATE commits.
 */
public final class RedshiftStandIn implements Server {
    private static final String DATABASE = "redshift";
    private static @Nullable RedshiftStandIn shared;

    private final String address;

    private RedshiftStandIn(PostgresServer postgres) throws SQLException, IOException {
        address = "127.0.0.1:" + postgres.port() + "/" + DATABASE;
        try (Connection connection = DriverManager.getConnection(postgres.jdbcUrl("public"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + DATABASE);
        }
        try (InputStream script = requireNonNull(RedshiftStandIn.class.getResourceAsStream("behaviour.sql"));
                Connection connection = DriverManager.getConnection("jdbc:postgresql://" + address + "?user=postgres");
                Statement statement = connection.createStatement()) {
            statement.execute(new String(script.readAllBytes(), UTF_8));
        }
    }

    public static synchronized RedshiftStandIn shared() {
        if (shared == null) {
            try {
                shared = new RedshiftStandIn(PostgresServer.shared());
            } catch (SQLException | IOException e) {
                throw new IllegalStateException("The Redshift stand-in did not start", e);
            }
        }
        return shared;
    }

    @Override
    public String jdbcUrl(String schema) {
        return "jdbc:redshift://" + address + "?user=postgres&ssl=false&currentSchema=" + schema + "&socketFactory="
                + RedshiftSockets.class.getName();
    }

    @Override
    public String accountUrl(String schema) {
        return "redshift://postgres@" + address + "?sslmode=disable&jdbc.currentSchema=" + schema
                + "&jdbc.socketFactory=" + RedshiftSockets.class.getName() + "&jdbc.socketFactoryArg=" + schema;
    }

    @Override
    public String spell(String sql) {
        return RedshiftServer.withOwnTypes(sql);
    }

    /** Fails the test if its account sent what Redshift lacks, since the product may have recovered from the error. */
    @Override
    public void drop(String schema) throws SQLException {
        Server.super.drop(schema);
        List<String> refused = RedshiftSockets.takeRefused(schema);
        if (!refused.isEmpty()) {
            throw new AssertionError("Redshift would have refused: " + refused);
        }
    }
}
