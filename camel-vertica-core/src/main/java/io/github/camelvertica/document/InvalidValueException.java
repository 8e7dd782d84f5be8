package io.github.camelvertica.document;

import org.jspecify.annotations.Nullable;

/** A value cannot be sent to the database as it is, or the database refused it. */
public final class InvalidValueException extends DocumentException {
    private static final long serialVersionUID = 1L;

    /**
     * @param subject the placeholder or field
     * @param problem completes the sentence "The value of SUBJECT ..."
     */
    public InvalidValueException(String subject, @Nullable String problem) {
        this(subject, problem, null);
    }

    public InvalidValueException(String subject, @Nullable String problem, @Nullable Throwable cause) {
        super("The value of " + subject + " " + problem + ".", "Correct it in the document.", cause);
    }
}
