package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.LittleEndian;

/**
 * Reads the message that an interpreter was called for, or the last value that {@code @OnRemoved} gets, straight from
 * its frame. A location is where the record starts. It is read-only, and valid only during the call.
 */
public final class PayloadCells extends CellSource {
    private static final byte[] NO_FRAMES = {};

    private final AccessScope scope;
    private byte[] frames = NO_FRAMES;

    public PayloadCells(AccessScope scope) {
        this.scope = scope;
    }

    public void readFrom(byte[] newFrames) {
        // Storing a reference costs a GC barrier.
        if (frames != newFrames) {
            frames = newFrames;
        }
    }

    @Override
    public int locate(int term, long stamp, long entity, int location) {
        return location;
    }

    @Override
    public long get(int term, long stamp, long entity, int location, Column column, int element) {
        scope.checkRunning(stamp);
        return LittleEndian.get(frames, location + column.offset() + element * column.size(), column.size());
    }

    @Override
    public int getWord(int term, long stamp, long entity, int page, int location, int offset) {
        scope.checkRunning(stamp);
        return LittleEndian.getInt(frames, location + offset);
    }

    @Override
    public void put(int term, long stamp, long entity, int location, Column column, int element, long bits) {
        throw readOnly();
    }

    @Override
    public void putWord(int term, long stamp, long entity, int location, int offset, int bits) {
        throw readOnly();
    }

    private IllegalStateException readOnly() {
        return new IllegalStateException(scope.method() + " cast a reader to a writer, but a last value is read-only.");
    }
}
