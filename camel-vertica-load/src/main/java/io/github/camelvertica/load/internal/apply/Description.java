package io.github.camelvertica.load.internal.apply;

import io.github.camelvertica.internal.jdbc.CachedMetadata;
import io.github.camelvertica.internal.jdbc.Session;
import io.github.camelvertica.load.internal.Load;
import io.github.camelvertica.load.internal.LoadConnection;
import io.github.camelvertica.load.internal.schema.Target;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What the catalog said of a load's table. Two are equal if they would convert every document alike. */
public final class Description {
    private final Target target;
    private final CachedMetadata<Destination> destination;

    public Description(Load load, LoadConnection connection) throws SQLException {
        this(load, Target.describe(load, connection));
    }

    Description(Load load, Target found) {
        target = found;
        // Kept apart, since triggers and indexes may change while the columns do not.
        destination =
                new CachedMetadata<>(session -> Destination.of(load, found, new LoadConnection(session, load.label())));
    }

    public Target target() {
        return target;
    }

    /** For a table that exists. */
    Destination destination(Session session) throws SQLException {
        return destination.get(session);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Description that
                && target.definitions().equals(that.target.definitions())
                && target.columns().equals(that.target.columns());
    }

    @Override
    public int hashCode() {
        return target.definitions().hashCode();
    }
}
