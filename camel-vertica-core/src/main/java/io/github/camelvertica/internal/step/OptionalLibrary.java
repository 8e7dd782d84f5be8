package io.github.camelvertica.internal.step;

/** Tells whether the application has brought a library that we can use but do not need. */
final class OptionalLibrary {
    private OptionalLibrary() {}

    static boolean hasClass(String name) {
        try {
            Class.forName(name, false, OptionalLibrary.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
