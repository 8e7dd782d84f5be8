package io.github.camelvertica.testkit.vertica;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The PostgreSQL database that all stand-ins share. It is their own, as its rules would change other tests' tables. */
final class Backing {
    private static final String DATABASE = "db";
    private static final Map<Integer, String> TYPE_NAMES = new ConcurrentHashMap<>();

    private Backing() {}

    static synchronized void install() throws IOException {
        if (!TYPE_NAMES.isEmpty()) {
            return;
        }
        try (Postgres postgres = new Postgres("postgres")) {
            postgres.run("DROP DATABASE IF EXISTS " + DATABASE);
            postgres.run("CREATE DATABASE " + DATABASE);
        }
        try (Postgres postgres = connect()) {
            for (String script : List.of("types.sql", "rules.sql", "catalog.sql", "storage.sql", "grants.sql")) {
                try (InputStream in = Objects.requireNonNull(Backing.class.getResourceAsStream(script))) {
                    postgres.run(new String(in.readAllBytes(), UTF_8));
                }
            }
            postgres.rows("SELECT oid, typname FROM pg_type")
                    .forEach(row -> TYPE_NAMES.put(Integer.valueOf(row.get(0)), row.get(1)));
        }
    }

    static Postgres connect() throws IOException {
        return new Postgres(DATABASE);
    }

    static String typeName(int oid) {
        return TYPE_NAMES.getOrDefault(oid, "text");
    }
}
