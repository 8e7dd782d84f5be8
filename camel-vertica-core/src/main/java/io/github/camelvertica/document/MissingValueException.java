package io.github.camelvertica.document;

/** A placeholder names a field or header that is absent. */
public final class MissingValueException extends DocumentException {
    private static final long serialVersionUID = 1L;

    public MissingValueException(String placeholder) {
        super(
                placeholder.startsWith(":#")
                        ? "There is no header or variable for " + placeholder + "."
                        : "There is no value for " + placeholder + ".",
                "Supply it, or set missingAsNull=true to treat an absent value as NULL."
                        // In camel-sql a :# placeholder does read the body, so its users expect that.

                        + (placeholder.startsWith(":#")
                                ? " A :# placeholder never reads the body: for a field of that, write $"
                                        + placeholder.substring(2) + "."
                                : ""));
    }
}
