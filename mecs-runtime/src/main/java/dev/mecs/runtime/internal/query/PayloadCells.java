package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Values;

/**
 * Reads the message that an interpreter was called for, or the last value that {@code @OnRemoved} gets, straight from
 * its frame. It is read-only, and valid only during the call.
 */
public final class PayloadCells implements CellSource {
    private final AccessScope scope;
    private FrameRef frameRef = new FrameRef();

    public PayloadCells(AccessScope scope) {
        this.scope = scope;
    }

    /** The caller must not move {@code frame} until the call ends. */
    public void moveTo(FrameRef frame) {
        if (frameRef != frame) {
            frameRef = frame;
        }
    }

    public int player() {
        return frameRef.player();
    }

    @Override
    public int locate(long stamp, long entity, int location) {
        return 0;
    }

    @Override
    public long get(long stamp, long entity, int location, Column column, int element) {
        if (!scope.isRunning(stamp)) {
            throw Values.kept(scope.method());
        }
        return frameRef.get(column, element);
    }

    @Override
    public void put(long stamp, long entity, int location, Column column, int element, long bits) {
        throw new IllegalStateException(scope.method() + " cast a reader to a writer, but a last value is read-only.");
    }
}
