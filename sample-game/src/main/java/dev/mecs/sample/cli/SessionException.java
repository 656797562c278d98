package dev.mecs.sample.cli;

import dev.mecs.diagnostics.text.FileErrors;
import java.io.IOException;

/** Thrown when a sample cannot use a file, a port or a server. The message names it and the cause. */
public final class SessionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SessionException(String message) {
        super(message);
    }

    public SessionException(IOException cause) {
        super(FileErrors.describe(cause), cause);
    }
}
