package dev.mecs.runtime.internal.delta;

import dev.mecs.runtime.internal.codec.LongMap;
import dev.mecs.runtime.internal.sorting.IdList;
import java.util.Arrays;

/**
 * Encodes the lanes of a <i>chained</i> delta, which applies only to the state of the delta before it. Both ends then
 * know how each lane has been moving, so only what departs from that is sent, and steady motion costs little over a
 * bit.
 *
 * <p>Each end has one of these for a connection. They stay equal because they are given the same deltas in the same
 * order, and because a delta that is not chained empties them. All arithmetic is on integers.
 *
 * <p>A lane's estimate is an alpha-beta filter: a velocity, and how far the exact value is thought to lie from its
 * code. Extrapolating from just the last two codes would send the noise of rounding, which takes a third more bits.
 */
public final class Extrapolator {
    /** Estimates count in steps of a code, with this many bits of fraction. */
    private static final int FRACTION = 12;

    private static final long HALF_STEP = 1L << (FRACTION - 1);

    /** A larger error is not rounding but a change of course, after which the estimate starts afresh. */
    private static final long MAX_NOISE = 2L << FRACTION;

    private static final int INVERSE_BITS = 16;
    private static final int MAX_TICKS = 256;

    /** The most estimates, which bounds what an untrusted server can make a client allocate. */
    private static final int MAX_ESTIMATES = 1 << 20;

    private final Residuals residuals = new Residuals();
    private final int[] values = new int[RecordLanes.SLOTS];
    // By a type's number and a block of 64 entities: one more than where its estimates start. They lie as codes do.
    private final LongMap starts = new LongMap();
    // Each has a velocity per tick above its lowest 16 bits, and the offset from the code in those.
    private long[] estimates = {};
    private int used;
    // For each entity of the group: where its first lane's estimate is, or -1 if there was no room for it.
    private final int[] places = new int[RecordLanes.SLOTS];
    private int count;
    private long lastTick;
    private int ticks;
    private int inverse;

    /** Starts a delta, of any kind. */
    public void begin(boolean chained, long tick) {
        if (!chained && used > 0) {
            starts.clear();
            used = 0;
        }
        ticks = (int) Math.max(1, Math.min(MAX_TICKS, tick - lastTick));
        inverse = (1 << INVERSE_BITS) / ticks;
        lastTick = tick;
    }

    /** Starts a group of at most 64 entities, of the type with that number and that many lanes. */
    public void select(int number, int lanes, IdList indices, int from, int size) {
        count = size;
        for (int i = 0, block = -1, start = -1; i < size; i++) {
            int index = indices.get(from + i);
            if (index >>> RecordLanes.SHIFT != block) {
                block = index >>> RecordLanes.SHIFT;
                start = startOf(number, lanes, block);
            }
            places[i] = start < 0 ? -1 : start + (index & (RecordLanes.SLOTS - 1));
        }
    }

    private int startOf(int number, int lanes, int block) {
        long key = (long) number << Integer.SIZE | block;
        int start = (int) starts.get(key) - 1;
        int end = used + lanes * RecordLanes.SLOTS;
        if (start < 0 && end <= MAX_ESTIMATES) {
            if (end > estimates.length) estimates = Arrays.copyOf(estimates, Math.min(MAX_ESTIMATES, 2 * end));
            Arrays.fill(estimates, used, end, 0);
            start = used;
            used = end;
            starts.put(key, start + 1L);
        }
        return start;
    }

    /** Writes one lane of the group, from an array of codes that holds how much each has changed. */
    public void write(BitWriter out, int[] differences, int lane) {
        int from = lane * RecordLanes.SLOTS;
        int unchanged = 0;
        while (unchanged < count && differences[from + unchanged] == 0) unchanged++;
        out.flag(unchanged < count);
        if (unchanged == count) {
            return;
        }
        for (int i = 0; i < count; i++) {
            long estimate = estimate(i, from);
            long expected = expected(estimate);
            values[i] = turn(differences[from + i] - nearest(expected), expected);
            learn(i, from, estimate, expected, differences[from + i]);
        }
        residuals.write(out, values, count);
    }

    /** Whether the next lane changes no code. */
    public static boolean changesNothing(BitReader in) {
        return in.startsWith(0, 1);
    }

    /** Brings one lane of the group up to date, in an array of codes. */
    public void read(BitReader in, int[] codes, int lane) {
        if (!in.flag()) {
            return;
        }
        int from = lane * RecordLanes.SLOTS;
        residuals.read(in, values, count);
        for (int i = 0; i < count; i++) {
            long estimate = estimate(i, from);
            long expected = expected(estimate);
            int difference = nearest(expected) + turn(values[i], expected);
            codes[from + i] += difference;
            learn(i, from, estimate, expected, difference);
        }
    }

    private long estimate(int member, int laneStart) {
        return places[member] < 0 ? 0 : estimates[places[member] + laneStart];
    }

    private long expected(long estimate) {
        return (estimate >> Short.SIZE) * ticks + (short) estimate;
    }

    private static int nearest(long expected) {
        return (int) ((expected + HALF_STEP) >> FRACTION);
    }

    /**
     * Negates a residual if the expectation was rounded down, so that the likelier miss is -1, which is the shorter.
     */
    private static int turn(int residual, long expected) {
        int roundedDown = (int) (expected >> (FRACTION - 1) & 1) - 1;
        return (residual ^ roundedDown) - roundedDown;
    }

    private void learn(int member, int laneStart, long estimate, long expected, int difference) {
        long moved = (long) difference << FRACTION;
        long error = moved - expected;
        long next;
        if (Math.abs(error) > MAX_NOISE) {
            next = ((moved * inverse) >> INVERSE_BITS) << Short.SIZE;
        } else {
            // A quarter of the error goes into the velocity, and half of it is expected to be made up.
            long velocity = (estimate >> Short.SIZE) + ((error * inverse) >> (INVERSE_BITS + 2));
            next = velocity << Short.SIZE | (-error >> 1 & 0xFFFF);
        }
        if (places[member] >= 0) estimates[places[member] + laneStart] = next;
    }
}
