package io.github.camelvertica.spi;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Something done through a driver. */
@FunctionalInterface
public interface SqlCall<T extends @Nullable Object> {
    T call() throws SQLException;
}
