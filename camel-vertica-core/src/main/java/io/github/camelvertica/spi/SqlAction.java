package io.github.camelvertica.spi;

import java.sql.SQLException;

/** Something done through a driver that gives nothing back. */
@FunctionalInterface
public interface SqlAction {
    SqlAction NONE = () -> {};

    void run() throws SQLException;
}
