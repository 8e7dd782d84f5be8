package io.github.camelvertica.document;

import org.jspecify.annotations.Nullable;

/** A value cannot be sent to the database as it is, or the database refused it. */
public final class InvalidValueException extends DocumentException {
    private static final long serialVersionUID = 1L;

    private final String subject;
    private final String advice;

    /**
     * @param subject the placeholder or field
     * @param problem completes the sentence "The value of SUBJECT ..."
     */
    public InvalidValueException(String subject, @Nullable String problem) {
        this(subject, problem, null);
    }

    public InvalidValueException(String subject, @Nullable String problem, @Nullable Throwable cause) {
        this(subject, problem, "", cause);
    }

    /** @param advice sentences on what else can be done, such as changing the column; may be empty */
    public InvalidValueException(String subject, @Nullable String problem, String advice, @Nullable Throwable cause) {
        super(
                "The value of " + (isHeader(subject) ? "the header " : "") + subject + " " + problem + ".",
                ((isHeader(subject)
                                        ? "Correct the header, or the variable of that name. "
                                        : "Correct it in the document. ")
                                + advice)
                        .strip(),
                cause);
        this.subject = subject;
        this.advice = advice;
    }

    private static boolean isHeader(String subject) {
        return subject.startsWith(":#") && !subject.contains(" $");
    }

    /** The placeholder or field. */
    public String getSubject() {
        return subject;
    }

    String advice() {
        return advice;
    }
}
