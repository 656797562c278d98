package dev.mecs.runtime.internal.codec;

import dev.mecs.runtime.spi.LittleEndian;
import dev.mecs.runtime.spi.RecordFactory;
import org.jspecify.annotations.Nullable;

/**
 * Begins a command in place of {@link FrameWriter#begin}, if that has already accepted its type and the buffer need not
 * grow. The JIT inlines this, which saves a call but adds about 400 bytes to the game's method. That pays only if the
 * method issues a command in most calls, so the repeater is off until it has done that for some runs.
 */
public final class FrameRepeater {
    private static final int BUSY_RUNS = 8;
    private static final int FEWEST_CALLS = 512;

    /** Half of a destroy's frame, so a command in every second call counts as busy. */
    private static final int BYTES_PER_CALL = FrameRef.HEADER_SIZE;

    private static final long DESTROY = FrameRef.header(FrameKind.DESTROY, 0, 0, Long.BYTES);

    private final FrameWriter writer;
    private int busyRuns;

    // The types that the writer had last when the last run ended, and the headers of their frames.
    private @Nullable Class<?> messageType;
    private RecordFactory<Object> message;
    private long messageHeader;
    private @Nullable Class<?> componentType;
    private RecordFactory<Object> component;
    private long setHeader;
    private long removeHeader;

    public FrameRepeater(FrameWriter writer) {
        this.writer = writer;
        message = writer.factory(0);
        component = message;
    }

    public FrameWriter writer() {
        return writer;
    }

    public boolean isOn() {
        return busyRuns == BUSY_RUNS;
    }

    /** Hears that the method has been called so often, and has queued so many bytes. */
    public void noteRun(int calls, int bytes) {
        boolean busy = bytes / BYTES_PER_CALL >= Math.max(calls, FEWEST_CALLS);
        busyRuns = busy ? Math.min(BUSY_RUNS, busyRuns + 1) : 0;
        if (busy && writer.lastMessage >= 0) {
            message = writer.factory(writer.lastMessage);
            messageType = message.type();
            messageHeader = FrameRef.header(FrameKind.MESSAGE, 0, writer.lastMessage, message.size());
        }
        if (busy && writer.lastComponent >= 0) {
            component = writer.factory(writer.lastComponent);
            componentType = component.type();
            setHeader = FrameRef.header(FrameKind.SET, 0, writer.lastComponent, Long.BYTES + component.size());
            removeHeader = FrameRef.header(FrameKind.REMOVE, 0, writer.lastComponent, Long.BYTES);
        }
    }

    /** Begins a loopback for the next tick, and says whether it could. {@link #message} then writes the record. */
    public boolean tryLoopback(FrameBuffer out, Class<?> type) {
        return type == messageType && tryHeader(out, messageHeader, 0);
    }

    public RecordFactory<Object> message() {
        return message;
    }

    /** The same for a {@code SET}, whose record {@link #component} writes. */
    public boolean trySet(FrameBuffer out, long entity, Class<?> type) {
        return type == componentType && tryEdit(out, setHeader, entity);
    }

    public RecordFactory<Object> component() {
        return component;
    }

    public boolean tryRemove(FrameBuffer out, long entity, @Nullable Class<?> type) {
        return type != null && type == componentType && tryEdit(out, removeHeader, entity);
    }

    /** A view must be asked whether the entity is its own. */
    public boolean tryDestroy(FrameBuffer out, long entity) {
        return !writer.isForView() && tryEdit(out, DESTROY, entity);
    }

    private boolean tryEdit(FrameBuffer out, long header, long entity) {
        if (!tryHeader(out, header, Long.BYTES)) return false;
        LittleEndian.putLong(out.bytes, out.size + FrameRef.HEADER_SIZE, entity);
        return true;
    }

    private boolean tryHeader(FrameBuffer out, long header, int operandSize) {
        int payload = out.size + FrameRef.HEADER_SIZE;
        writer.record = payload + operandSize;
        writer.end = payload + FrameRef.lengthOf(header);
        if (writer.end > out.bytes.length) return false;
        LittleEndian.putLong(out.bytes, out.size, header);
        return true;
    }
}
