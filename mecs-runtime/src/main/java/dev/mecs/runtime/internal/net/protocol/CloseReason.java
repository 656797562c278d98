package dev.mecs.runtime.internal.net.protocol;

/**
 * Why a connection is over.
 *
 * @param reason a sentence for people
 */
public record CloseReason(Kind kind, String reason) {
    /** What follows from it. */
    public enum Kind {
        /** The network failed or the server is restarting: the client may come back. */
        LOST,
        /** One end meant it. */
        FINAL,
        /** This end refused what the other sent, or failed to take. */
        FAULT
    }

    public static CloseReason lost(String reason) {
        return new CloseReason(Kind.LOST, reason);
    }

    public static CloseReason of(String reason) {
        return new CloseReason(Kind.FINAL, reason);
    }

    public static CloseReason fault(String reason) {
        return new CloseReason(Kind.FAULT, reason);
    }

    public boolean mayReturn() {
        return kind == Kind.LOST;
    }
}
