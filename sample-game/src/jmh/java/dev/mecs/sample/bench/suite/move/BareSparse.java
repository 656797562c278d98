package dev.mecs.sample.bench.suite.move;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.sample.bench.suite.work.BareAccess;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.Arrays;
import java.util.stream.IntStream;

/** {@link Move} for just the rows that move, which it is told beforehand or finds by its marks. */
public final class BareSparse extends BareAccess {
    // How many rows takeDirty writes for any word. The list has that much room to spare.
    private static final int ROWS_AHEAD = 3;

    private final ColumnSet positions = columnsOf(Move.Position.class);
    private final ColumnSet velocities = columnsOf(Move.Velocity.class);
    private final int[] listed;

    public BareSparse(MecsRunning running, boolean marked) {
        super(running, marked);
        int[] moving = IntStream.range(0, table.size())
                .map(table::location)
                .filter(location -> velocities.getWord(location, 0) != 0)
                .toArray();
        for (int location : moving) mark(location);
        listed = Arrays.copyOf(moving, moving.length + ROWS_AHEAD);
    }

    @Override
    public void run() {
        int count = marked ? takeDirty() : listed.length - ROWS_AHEAD;
        for (int i = 0; i < count; i++) {
            int location = listed[i];
            float x = next(location, 0);
            float y = next(location, Float.BYTES);
            boolean changed = positions.putWord(location, 0, Float.floatToRawIntBits(x));
            changed |= positions.putWord(location, Float.BYTES, Float.floatToRawIntBits(y));
            if (marked && changed) mark(location);
        }
    }

    /**
     * Lists three rows of every word, to be overwritten if it has fewer, since a branch would often be mispredicted.
     */
    private int takeDirty() {
        int count = 0;
        for (int index = 0; index < dirty.length; index++) {
            long left = dirty[index];
            int end = count + Long.bitCount(left);
            for (int i = 0; i < ROWS_AHEAD; i++, left &= left - 1) {
                listed[count + i] = index * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
            for (int at = count + ROWS_AHEAD; left != 0; left &= left - 1) {
                listed[at++] = index * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
            dirty[index] = 0;
            count = end;
        }
        return count;
    }

    private float next(int location, int offset) {
        return Float.intBitsToFloat(positions.getWord(location, offset))
                + Float.intBitsToFloat(velocities.getWord(location, offset)) * Workload.SECONDS;
    }
}
