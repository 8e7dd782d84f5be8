package io.github.camelvertica.document;

/** A placeholder names a field or header that is absent. */
public final class MissingValueException extends DocumentException {
    private static final long serialVersionUID = 1L;

    public MissingValueException(String placeholder) {
        super(
                "There is no value for " + placeholder + ".",
                "Supply it, or set missingAsNull=true to treat an absent value as NULL.");
    }
}
