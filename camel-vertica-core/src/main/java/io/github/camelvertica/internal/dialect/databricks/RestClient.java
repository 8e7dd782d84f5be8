package io.github.camelvertica.internal.dialect.databricks;

import static io.github.camelvertica.internal.support.Reflection.field;
import static io.github.camelvertica.internal.support.Reflection.get;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The client through which the driver speaks its REST protocol. The driver hides it, and has no property against two of
 * its faults, so this class mends those by reflection.
 */
final class RestClient {

    private static final Logger LOG = LoggerFactory.getLogger(RestClient.class);
    private static final AtomicBoolean WARNED = new AtomicBoolean();
    private static final int TOO_MANY_REQUESTS = 429;
    private static final Pattern STATEMENTS = Pattern.compile("/statements/?$");

    private RestClient() {}

    /** The HTTP status, if this is the client's exception for one; otherwise 0. */
    static int statusOf(Throwable error) {
        try {
            return (Integer) get(error, "getStatusCode");
        } catch (ReflectiveOperationException | ClassCastException anotherException) {
            return 0;
        }
    }

    /**
     * The client sends a statement again after a 503, which a gateway also gives when the warehouse has run the statement.
     *
     * @param connection the driver's own
     * @return false if it speaks Thrift, and so has no such client
     */
    static boolean neverResendStatements(Connection connection) {
        try {
            Object timed = get(get(connection, "getSession"), "getDatabricksClient");
            InvocationHandler timer = Proxy.getInvocationHandler(timed);
            Object client = field(timer, "target").get(timer);
            if (client.getClass().getSimpleName().contains("Thrift")) {
                return false;
            }
            replaceRule(field(client, "apiClient").get(client));
        } catch (ReflectiveOperationException | RuntimeException e) {
            if (!WARNED.getAndSet(true)) {
                LOG.warn(
                        "This version of Databricks' driver may send a write twice after an HTTP 503. Set its"
                                + " property UseThriftClient=1, or use the version that the manual names.",
                        e);
            }
        }
        return true;
    }

    /**
     * Has a MAP column come as Arrow's list of entries, by telling the driver that it is an ARRAY. The driver would write
     * that list as an object with nothing escaped, in which one text can pass for two entries, and round its decimals.
     *
     * @return false if this version of the driver cannot be told
     */
    static boolean keepEntriesOfMap(ResultSet rows, int column) throws SQLException {
        ResultSet own = DatabricksDriver.unwrapped(rows, ResultSet.class, "IDatabricksResultSet");
        try {
            Object result = field(own, "executionResult").get(own);
            // A result that is not in Arrow has the server's own text.
            if (!result.getClass().getSimpleName().equals("InlineJsonResult")) {
                Object described = ((List<?>) field(result, "columnInfos").get(result)).get(column - 1);
                Field type = field(described, "typeName");
                type.set(described, type.getType().getField("ARRAY").get(null));
            }
            return true;
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.debug("Could not have the driver keep a map's entries", e);
            return false;
        }
    }

    private static void replaceRule(Object client) throws ReflectiveOperationException {
        Field picker = field(client, "retryStrategyPicker");
        Object own = picker.get(client);
        picker.set(client, implement(picker.getType(), (proxy, pick, request) -> {
            boolean sendsStatement = get(request[0], "getMethod").equals("POST")
                    && STATEMENTS.matcher(get(request[0], "getUrl").toString()).find();
            return sendsStatement
                    ? implement(pick.getReturnType(), (rule, isRetriable, error) -> wasTurnedAway((Throwable) error[0]))
                    : pick.invoke(own, request);
        }));
    }

    /** Whether the request is sure not to have reached the warehouse. */
    private static boolean wasTurnedAway(Throwable error) {
        return statusOf(error) == TOO_MANY_REQUESTS || error.getCause() instanceof ConnectException;
    }

    private static Object implement(Class<?> type, InvocationHandler itsOneMethod) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, itsOneMethod);
    }
}
