package dev.mecs.diagnostics.cli;

/**
 * Thrown when a command fails for an expected reason. {@link Mecs} prints the message as one line, without a stack
 * trace, and exits.
 */
final class CommandFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    CommandFailure(String message) {
        super(message);
    }

    CommandFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
