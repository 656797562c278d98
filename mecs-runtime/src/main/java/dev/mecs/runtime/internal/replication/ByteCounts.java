package dev.mecs.runtime.internal.replication;

import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.delta.RecordLanes;
import dev.mecs.runtime.internal.sight.Horizon;
import java.util.Arrays;

/**
 * What one view has been sent since counting began, by type and field. Deltas count each time that they are written, so
 * a change that is repeated until it is confirmed counts as often. The network's own headers and parity are not
 * included.
 *
 * <p>It is read under the simulation's lock. Types go by their numbers, and a field by its place among its record's
 * columns. Fields are packed in bits, so their bytes have fractions.
 */
public final class ByteCounts {
    private final int player;
    private final Horizon horizon;
    private final long[][] fieldBits;
    // By type: for a component its timers and the lists of which entities changed, and for a message all of it.
    private final long[] otherBits;
    private long deltaBytes;
    private long messageBytes;

    ByteCounts(int player, Horizon horizon, TypeRegistry registry) {
        this.horizon = horizon;
        this.player = player;
        otherBits = new long[registry.size()];
        fieldBits = new long[registry.size()][];
        Arrays.setAll(
                fieldBits, type -> new long[registry.factory(type).columns().size()]);
    }

    void addLane(RecordLanes lanes, int lane, long bits) {
        if (lanes.isDeadline()) otherBits[lanes.type()] += bits;
        else fieldBits[lanes.type()][lanes.columnOf(lane)] += bits;
    }

    void addIndices(RecordLanes lanes, long bits) {
        otherBits[lanes.type()] += bits;
    }

    void addMessage(int type, int bytes) {
        otherBits[type] += (long) bytes * Byte.SIZE;
        messageBytes += bytes;
    }

    void addDelta(int bytes) {
        deltaBytes += bytes;
    }

    /** The view's player, or 0 if it only watches. */
    public int player() {
        return player;
    }

    /** How far it sees at most, because its deltas would not fit otherwise. Infinite while they do. */
    public float horizon() {
        return horizon.distance();
    }

    /** All of its deltas and messages. What no type accounts for is headers, and which entities came and went. */
    public long total() {
        return deltaBytes + messageBytes;
    }

    /** A component's fields, its timers and the lists of which entities changed; or a message with its recipients. */
    public double ofType(int type) {
        return (double) (otherBits[type] + Arrays.stream(fieldBits[type]).sum()) / Byte.SIZE;
    }

    /** One column of a component. */
    public double ofField(int type, int column) {
        return (double) fieldBits[type][column] / Byte.SIZE;
    }
}
