package dev.mecs.runtime.internal.snapshot;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entity's components on the heap. Nobody changes the arrays.
 *
 * @param types in ascending order
 * @param records the value of each
 * @param timers by type, the ticks left of those that have a timer
 */
@SuppressWarnings("ArrayRecordComponent")
public record EntityRecord(int[] types, byte[][] records, Map<Integer, Integer> timers) {
    public static final EntityRecord EMPTY = new EntityRecord(new int[0], new byte[0][], Map.of());

    public byte @Nullable [] find(int type) {
        int at = Arrays.binarySearch(types, type);
        return at < 0 ? null : records[at];
    }

    public boolean isZero(int at) {
        return Arrays.equals(records[at], new byte[records[at].length]);
    }

    /** Gives a timer to a component that it has. */
    public EntityRecord withTimer(int type, int ticksLeft) {
        Map<Integer, Integer> more = new HashMap<>(timers);
        more.put(type, ticksLeft);
        return new EntityRecord(types, records, Map.copyOf(more));
    }

    /** Adds or replaces a component, which then has no timer. */
    public EntityRecord with(int type, byte[] record) {
        EntityRecord rest = without(type);
        int at = ~Arrays.binarySearch(rest.types, type);
        int[] moreTypes = Arrays.copyOf(rest.types, rest.types.length + 1);
        byte[][] moreRecords = Arrays.copyOf(rest.records, moreTypes.length);
        System.arraycopy(rest.types, at, moreTypes, at + 1, rest.types.length - at);
        System.arraycopy(rest.records, at, moreRecords, at + 1, rest.types.length - at);
        moreTypes[at] = type;
        moreRecords[at] = record;
        return new EntityRecord(moreTypes, moreRecords, rest.timers);
    }

    EntityRecord without(int type) {
        int at = Arrays.binarySearch(types, type);
        if (at < 0) {
            return this;
        }
        int[] fewerTypes = Arrays.copyOf(types, types.length - 1);
        byte[][] fewerRecords = Arrays.copyOf(records, fewerTypes.length);
        System.arraycopy(types, at + 1, fewerTypes, at, fewerTypes.length - at);
        System.arraycopy(records, at + 1, fewerRecords, at, fewerTypes.length - at);
        Map<Integer, Integer> fewerTimers = new HashMap<>(timers);
        fewerTimers.remove(type);
        return new EntityRecord(fewerTypes, fewerRecords, Map.copyOf(fewerTimers));
    }
}
