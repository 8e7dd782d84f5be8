package io.github.camelvertica.document;

/** Several rows matched where one was due. */
public final class MultipleMatchesException extends DocumentException {
    private static final long serialVersionUID = 1L;

    public MultipleMatchesException(String reason, String resolution) {
        super(reason, resolution);
    }
}
