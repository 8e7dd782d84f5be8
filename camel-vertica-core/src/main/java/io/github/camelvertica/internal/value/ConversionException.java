package io.github.camelvertica.internal.value;

/** A value cannot be converted. The message completes the sentence "The value of X ...", and never quotes the value. */
public final class ConversionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ConversionException(String problem) {
        super(problem, null, false, false);
    }

    static ConversionException not(Kind kind) {
        return new ConversionException("is not " + kind.description());
    }
}
