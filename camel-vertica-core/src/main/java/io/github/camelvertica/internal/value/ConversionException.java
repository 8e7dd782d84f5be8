package io.github.camelvertica.internal.value;

/** A value cannot be converted. The message completes the sentence "The value of X ...", and never quotes the value. */
public final class ConversionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What is wrong with the value, which decides what can be done about it. */
    public enum Fault {
        /** It is not of the type's family, or no column could store it. */
        UNFIT,
        /** It has more decimals, or a finer time, than the type keeps. */
        TOO_FINE,
        /** It has more whole digits, or is longer, than the type holds. */
        TOO_LARGE
    }

    private final Fault fault;

    public ConversionException(String problem) {
        this(problem, Fault.UNFIT);
    }

    public ConversionException(String problem, Fault fault) {
        super(problem, null, false, false);
        this.fault = fault;
    }

    static ConversionException not(Kind kind) {
        return new ConversionException("is not " + kind.description());
    }

    /** For a decimal that no type of this database holds. */
    public static ConversionException tooManyDigits(int most, String database) {
        return new ConversionException("has more than the " + most + " digits that " + database + " holds");
    }

    public Fault fault() {
        return fault;
    }

    /** The same fault, said of the list or map that has the value as this part. */
    ConversionException inside(String part) {
        return new ConversionException("has " + part + " that " + getMessage(), fault);
    }
}
