package io.github.camelvertica.spi;

import java.util.Map;

/**
 * What a pool needs in order to connect.
 *
 * @param inMemory whether the database lives only while a connection to it does
 */
public record DriverSettings(
        String jdbcUrl, Map<String, String> properties, Dialect dialect, boolean autoCommit, boolean inMemory) {
    public DriverSettings(String jdbcUrl, Map<String, String> properties, Dialect dialect) {
        this(jdbcUrl, properties, dialect, true, false);
    }

    @Override
    public String toString() {
        return "Settings for " + dialect.name();
    }
}
