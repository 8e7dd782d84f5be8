package io.github.camelvertica.internal.dialect.postgres;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.camelvertica.internal.value.Kind;
import io.github.camelvertica.internal.value.SqlType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** Asks the catalog what a type is made of, through any domains and arrays, since its name does not tell. */
final class UserTypes {
    /** One row for each step from the type to the one that it is based on, outermost first. */
    private static final String STEPS = """
            WITH RECURSIVE step AS (
              SELECT 0 AS depth, t.oid, -1 AS modifier FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
              WHERE t.typname = ? AND coalesce(n.nspname = ?, pg_type_is_visible(t.oid))
              UNION ALL
              SELECT depth + 1, CASE WHEN typtype = 'd' THEN typbasetype ELSE typelem END, greatest(modifier, typtypmod)
              FROM step JOIN pg_type USING (oid) WHERE typtype = 'd' OR typinput = 'array_in'::regproc)
            SELECT typname, nspname, typinput = 'array_in'::regproc, typdelim = ',', modifier
            FROM step JOIN pg_type t USING (oid) JOIN pg_namespace n ON n.oid = t.typnamespace
            WHERE typtype <> 'd' ORDER BY depth""";

    /** As the driver names a type that is off the search path. */
    private static final Pattern QUALIFIED = Pattern.compile("\"(.*?)\"\\.\"(.*)\"", Pattern.DOTALL);

    /** A length or precision is stored with this much added. */
    private static final int MODIFIER_OFFSET = 4;

    private final PostgresTypes builtIn;

    /** For each physical connection, which stands for a database and a search path. */
    private final Cache<Object, Map<String, SqlType>> recent = Caffeine.newBuilder()
            .weakKeys()
            .expireAfterWrite(Duration.ofSeconds(1))
            .executor(Runnable::run)
            .build();

    UserTypes(PostgresTypes builtIn) {
        this.builtIn = builtIn;
    }

    /** An answer that may be a second old, so that not every result costs another query. */
    SqlType recent(String name, Connection connection) throws SQLException {
        Map<String, SqlType> known =
                requireNonNull(recent.get(connection.unwrap(PGConnection.class), unused -> new ConcurrentHashMap<>()));
        SqlType type = known.get(name);
        if (type == null) {
            type = find(name, connection);
            known.put(name, type);
        }
        return type;
    }

    /** @param name as the driver gives it */
    SqlType find(String name, Connection connection) throws SQLException {
        Matcher parts = QUALIFIED.matcher(name);
        boolean qualified = parts.matches();
        try (PreparedStatement query = connection.prepareStatement(STEPS)) {
            query.setString(1, qualified ? parts.group(2) : name);
            query.setString(2, qualified ? parts.group(1) : null);
            try (ResultSet steps = query.executeQuery()) {
                SqlType type = steps.next() ? typeAt(steps) : SqlType.of(Kind.OTHER, name);
                return type.kind() == Kind.OTHER
                        ? SqlType.of(Kind.OTHER, name)
                        : type.kind() == Kind.ARRAY ? SqlType.arrayOf(type.elementOrAny(), name) : type;
            }
        }
    }

    private SqlType typeAt(ResultSet steps) throws SQLException {
        String name = steps.getString(1);
        String qualified = '"' + steps.getString(2) + "\".\"" + name + '"';
        if (!steps.getBoolean(3)) {
            return steps.getString(2).equals("pg_catalog")
                    ? modified(name, steps.getInt(5))
                    : builtIn.typeOf(qualified, 0, 0);
        } else if (!steps.getBoolean(4) || !steps.next()) {
            // An array of boxes has semicolons between its elements.
            return SqlType.of(Kind.OTHER, qualified);
        }
        // An element that is itself an array, through a domain, is written as one quoted text.
        return SqlType.arrayOf(steps.getBoolean(3) ? SqlType.of(Kind.OTHER, qualified) : typeAt(steps), qualified);
    }

    private SqlType modified(String name, int modifier) {
        SqlType widest = builtIn.typeOf(name, 0, 0);
        int size = modifier - MODIFIER_OFFSET;
        return modifier < 0
                ? widest
                : switch (widest.kind()) {
                    case DECIMAL -> builtIn.typeOf(name, size >> Short.SIZE, size & 0xffff);
                    case TEXT -> builtIn.typeOf(name, size, 0);
                    default -> widest.kind().isTemporal() ? SqlType.sized(widest.kind(), name, 0, modifier) : widest;
                };
    }
}
