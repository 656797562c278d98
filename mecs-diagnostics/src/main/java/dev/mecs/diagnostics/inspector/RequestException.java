package dev.mecs.diagnostics.inspector;

import java.net.HttpURLConnection;

/** Rejects a request to the inspector, with an HTTP status and a message that the page shows to its user. */
final class RequestException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String field;

    RequestException(int status, String message) {
        this(status, message, "");
    }

    private RequestException(int status, String message, String field) {
        super(message);
        this.status = status;
        this.field = field;
    }

    /** Rejects the value of the field with this path. */
    static RequestException ofField(String path, String message) {
        return new RequestException(HttpURLConnection.HTTP_BAD_REQUEST, message, path);
    }

    /** The HTTP status. */
    int status() {
        return status;
    }

    /** The path of the invalid field, or empty. */
    String field() {
        return field;
    }
}
