package io.github.camelvertica.internal.support;

import java.lang.reflect.Field;

/** Reaches what a driver hides. */
public final class Reflection {
    private Reflection() {}

    public static Object get(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }

    /** One that the target's own class declares. */
    public static Field field(Object target, String name) throws NoSuchFieldException {
        Field field = target.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
