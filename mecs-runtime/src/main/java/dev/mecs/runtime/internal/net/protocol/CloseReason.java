package dev.mecs.runtime.internal.net.protocol;

/**
 * Why a connection is over.
 *
 * @param reason a sentence for people
 */
public record CloseReason(Kind kind, String reason) {
    /** How the reason starts when a reload of the room has suspended the seat. */
    public static final String RELOADED = "The server has reloaded its game. ";

    /** Decides whether a client tries to reconnect. */
    public enum Kind {
        /** The network failed or the server is restarting: the client may come back. */
        LOST,
        /** One end closed it on purpose. */
        FINAL,
        /** The other end sent something invalid, or did not keep up with what it was sent. */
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

    /** Whether the seat is held for this client until it has been reloaded. */
    public boolean isReload() {
        return reason.startsWith(RELOADED);
    }

    public boolean mayReturn() {
        return kind == Kind.LOST;
    }
}
