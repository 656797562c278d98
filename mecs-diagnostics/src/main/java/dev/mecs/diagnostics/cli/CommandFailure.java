package dev.mecs.diagnostics.cli;

/** An expected failure of a command. {@link Mecs} prints its message as one line, and exits. */
final class CommandFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    CommandFailure(String message) {
        super(message);
    }

    CommandFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
