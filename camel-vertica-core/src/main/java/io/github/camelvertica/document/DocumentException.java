package io.github.camelvertica.document;

import org.jspecify.annotations.Nullable;

/** A document is at fault, so sending it again will not help. These are routine, and carry no stack trace. */
public class DocumentException extends StepException {
    private static final long serialVersionUID = 1L;

    public DocumentException(String reason, String resolution) {
        this(reason, resolution, null);
    }

    public DocumentException(String reason, String resolution, @Nullable Throwable cause) {
        super(reason, resolution, cause, false);
    }
}
