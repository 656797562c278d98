package dev.mecs.runtime.internal.codec;

/** What a frame says, and what its payload holds before any record. The order is the format: only append. */
public enum FrameKind {
    /** A message. */
    MESSAGE(0, true),
    /** The next frame is due this many ticks after the tick that queued it. */
    DELAY(Long.BYTES, false),
    /** A new entity, whose components are the next this many frames. The spawns of its children follow those. */
    SPAWN(Long.BYTES, false),
    /** A component of a spawn, or the value of a singleton. */
    COMPONENT(0, true),
    /** An entity, and the component to add or replace. */
    SET(Long.BYTES, true),
    /** An entity that loses the header's type. */
    REMOVE(Long.BYTES, false),
    /** An entity to destroy. */
    DESTROY(Long.BYTES, false),
    /** An entity whose component of the header's type observers have not seen. */
    ADDED(Long.BYTES, false),
    /** An entity whose component has changed, and the value that observers last saw. */
    CHANGED(Long.BYTES, true),
    /** An entity that has lost a component which observers have seen, and its last value. */
    REMOVED(Long.BYTES, true),
    /** An entity, a number of ticks, and the component that it has for that long. */
    SET_FOR(Long.BYTES + Integer.BYTES, true),
    /** An entity, and a message that is sent to whoever has it. */
    MESSAGE_ABOUT(Long.BYTES, true),
    /**
     * The entity for which a predicted method issued the next frame. The type is that method's number. It is never
     * stored.
     */
    ORIGIN(Long.BYTES, false),
    /** The tick that a view showed, the {@link MomentBits} of that moment, and the input that it sent then. */
    MESSAGE_SEEN(2 * Long.BYTES, true);

    private static final FrameKind[] BY_CODE = values();

    private final int operandSize;
    private final boolean hasRecord;

    FrameKind(int operandSize, boolean hasRecord) {
        this.operandSize = operandSize;
        this.hasRecord = hasRecord;
    }

    /** Whether interpreters get it. */
    public boolean isMessage() {
        return this == MESSAGE || this == MESSAGE_SEEN;
    }

    boolean hasRecord() {
        return hasRecord;
    }

    int operandSize() {
        return operandSize;
    }

    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }

    public static FrameKind of(int code) {
        if (code >= BY_CODE.length) throw new IllegalArgumentException("A frame is of an unknown kind.");
        return BY_CODE[code];
    }
}
