package dev.mecs.diagnostics.inspector;

import java.net.HttpURLConnection;

/** A request that is not carried out. Its message is for the person at the page. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String field;

    Refusal(int status, String message) {
        this(status, message, "");
    }

    private Refusal(int status, String message, String field) {
        super(message);
        this.status = status;
        this.field = field;
    }

    /** Blames the field with this path. */
    static Refusal ofField(String path, String message) {
        return new Refusal(HttpURLConnection.HTTP_BAD_REQUEST, message, path);
    }

    /** The HTTP status. */
    int status() {
        return status;
    }

    /** The path of the field to blame, or empty. */
    String field() {
        return field;
    }
}
