package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.store.Scope;
import dev.mecs.runtime.spi.CellSource;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Values;

/** The record in the frame that a call is about. It is read-only, and has no entity or row. */
final class PayloadCells implements CellSource {
    private final Scope scope;
    private Packet packet = new Packet();

    PayloadCells(Scope scope) {
        this.scope = scope;
    }

    /** The caller leaves the packet where it is until the call ends. */
    void moveTo(Packet frame) {
        if (packet != frame) {
            packet = frame;
        }
    }

    int player() {
        return packet.player();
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
        return packet.get(column, element);
    }

    @Override
    public void put(long stamp, long entity, int location, Column column, int element, long bits) {
        throw new IllegalStateException(scope.method() + " cast a reader to a writer, but a last value is read-only.");
    }
}
