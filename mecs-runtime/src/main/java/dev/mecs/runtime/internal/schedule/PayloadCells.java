package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.internal.codec.Packet;
import dev.mecs.runtime.internal.store.Scope;
import dev.mecs.runtime.spi.Cells;
import dev.mecs.runtime.spi.Column;
import dev.mecs.runtime.spi.Values;

/** The record in a frame, read-only and for one call. */
final class PayloadCells implements Cells {
    private final Scope scope;
    private Packet packet = new Packet();
    private long call = -1;

    PayloadCells(Scope scope) {
        this.scope = scope;
    }

    /** The caller leaves the packet where it is until the call ends. */
    void moveTo(Packet frame) {
        if (packet != frame) {
            packet = frame;
        }
        call = scope.call();
    }

    int player() {
        return checked().player();
    }

    @Override
    public long get(Column column, int element) {
        return checked().get(column, element);
    }

    @Override
    public void put(Column column, int element, long bits) {
        throw new IllegalStateException(scope.method() + " cast a reader to a writer, but a last value is read-only.");
    }

    private Packet checked() {
        if (!scope.isRunning(call)) {
            throw Values.kept(scope.method());
        }
        return packet;
    }
}
