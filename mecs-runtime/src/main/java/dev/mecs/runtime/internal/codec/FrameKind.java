package dev.mecs.runtime.internal.codec;

/** What a frame says, and what its payload holds before any record. The order is the format: only append. */
public enum FrameKind {
    /** A message. */
    MESSAGE(0),
    /** The next frame is due this many ticks after the tick that queued it. */
    DELAY(Long.BYTES),
    /** A new entity, whose components are the next this many frames. */
    SPAWN(Long.BYTES),
    /** A component of a spawn, or the value of a singleton. */
    COMPONENT(0),
    /** An entity, and the component to add or replace. */
    SET(Long.BYTES),
    /** An entity that loses the header's type. */
    REMOVE(Long.BYTES),
    /** An entity to destroy. */
    DESTROY(Long.BYTES);

    private static final FrameKind[] BY_CODE = values();

    private final int operandSize;

    FrameKind(int operandSize) {
        this.operandSize = operandSize;
    }

    int operandSize() {
        return operandSize;
    }

    @SuppressWarnings("EnumOrdinal")
    int code() {
        return ordinal();
    }

    static FrameKind of(int code) {
        return BY_CODE[code];
    }
}
