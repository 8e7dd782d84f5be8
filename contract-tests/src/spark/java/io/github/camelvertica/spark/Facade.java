package io.github.camelvertica.spark;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.SQLFeatureNotSupportedException;

/** Gives an object a JDBC interface. Any method that the object does not declare is an unsupported feature. */
final class Facade {
    private Facade() {}

    static <T> T of(Class<T> type, Object target) {
        return type.cast(Proxy.newProxyInstance(
                Facade.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return switch (method.getName()) {
                            case "equals" -> proxy == arguments[0];
                            case "hashCode", "toString" -> method.invoke(target);
                            case "clearWarnings", "getWarnings" -> null;
                            default ->
                                target.getClass()
                                        .getDeclaredMethod(method.getName(), method.getParameterTypes())
                                        .invoke(target, arguments);
                        };
                    } catch (NoSuchMethodException e) {
                        throw new SQLFeatureNotSupportedException(method.getName());
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
