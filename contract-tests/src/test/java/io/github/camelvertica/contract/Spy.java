package io.github.camelvertica.contract;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Wraps a DataSource, to see what is done with it. */
final class Spy {
    /** Runs on the calling thread, before or after a statement. */
    @FunctionalInterface
    interface Hook {
        void on(String sql) throws Exception;
    }

    private final DataSource dataSource;
    private final List<String> executed = Collections.synchronizedList(new ArrayList<>());
    private final AtomicInteger connections = new AtomicInteger();
    private final AtomicInteger cancels = new AtomicInteger();
    private volatile boolean driverHidden;
    private volatile Hook before = sql -> {};
    private volatile Hook after = sql -> {};
    private volatile Hook beforeCommit = sql -> {};
    private volatile Hook beforeConnection = sql -> {};

    Spy(DataSource target) {
        dataSource = wrap(DataSource.class, target, null);
    }

    DataSource dataSource() {
        return dataSource;
    }

    /** The SQL that has run since this was last called. A batch counts once. */
    List<String> takeStatements() {
        synchronized (executed) {
            List<String> taken = List.copyOf(executed);
            executed.clear();
            return taken;
        }
    }

    /** How often a connection was asked for. */
    int connections() {
        return connections.get();
    }

    int cancels() {
        return cancels.get();
    }

    /** Keeps queries on JDBC, where they can be seen, and off the driver's own interfaces. */
    void hideDriver() {
        driverHidden = true;
    }

    void beforeStatement(Hook hook) {
        before = hook;
    }

    void afterStatement(Hook hook) {
        after = hook;
    }

    void beforeConnection(Hook hook) {
        beforeConnection = hook;
    }

    void beforeCommit(Hook hook) {
        beforeCommit = hook;
    }

    /** A hook that acts the first time that a statement has this text in it. */
    static Hook once(String text, Hook hook) {
        AtomicBoolean done = new AtomicBoolean();
        return sql -> {
            if (sql.contains(text) && !done.getAndSet(true)) {
                hook.on(sql);
            }
        };
    }

    private <T> T wrap(Class<T> type, Object target, String preparedSql) {
        return type.cast(Proxy.newProxyInstance(
                Spy.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> {
                    String name = method.getName();
                    String sql = args != null && args[0] instanceof String text ? text : preparedSql;
                    if (name.equals("equals")) {
                        return proxy == args[0];
                    } else if (driverHidden && name.equals("isWrapperFor") && type == Connection.class) {
                        return false;
                    } else if (name.equals("getConnection") && type == DataSource.class) {
                        connections.incrementAndGet();
                        beforeConnection.on("");
                    } else if (name.equals("commit")) {
                        beforeCommit.on("COMMIT");
                    } else if (name.equals("cancel")) {
                        cancels.incrementAndGet();
                    } else if (name.startsWith("execute")) {
                        executed.add(sql);
                        before.on(sql);
                    }
                    Object result;
                    try {
                        result = method.invoke(target, args);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    if (name.startsWith("execute")) {
                        after.on(sql);
                    }
                    Class<?> returned = method.getReturnType();
                    return returned == Connection.class || Statement.class.isAssignableFrom(returned)
                            ? wrap(returned, result, sql)
                            : result;
                }));
    }
}
