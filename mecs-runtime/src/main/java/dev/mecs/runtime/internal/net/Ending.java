package dev.mecs.runtime.internal.net;

/**
 * Why a connection is over.
 *
 * @param reason a sentence for people
 */
public record Ending(Kind kind, String reason) {
    /** What follows from it. */
    public enum Kind {
        /** The network failed or the server is restarting: the client may come back. */
        LOST,
        /** One end meant it. */
        FINAL,
        /** This end refused what the other sent, or failed to take. */
        FAULT
    }

    public static Ending lost(String reason) {
        return new Ending(Kind.LOST, reason);
    }

    public static Ending of(String reason) {
        return new Ending(Kind.FINAL, reason);
    }

    public static Ending fault(String reason) {
        return new Ending(Kind.FAULT, reason);
    }

    public boolean mayReturn() {
        return kind == Kind.LOST;
    }
}
