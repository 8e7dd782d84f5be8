package io.github.camelvertica.document;

/** No row matched, and the endpoint is set to fail on that. */
public final class NoMatchException extends DocumentException {
    private static final long serialVersionUID = 1L;

    public NoMatchException(String reason, String resolution) {
        super(reason, resolution);
    }
}
