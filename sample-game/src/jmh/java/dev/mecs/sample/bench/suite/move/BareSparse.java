package dev.mecs.sample.bench.suite.move;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.sample.bench.suite.work.BareAccess;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.stream.IntStream;

/** {@link Move} for just the rows that move, which it is told beforehand. */
public final class BareSparse extends BareAccess {
    private final ColumnSet positions = columnsOf(Move.Position.class);
    private final ColumnSet velocities = columnsOf(Move.Velocity.class);
    private final int[] moving = IntStream.range(0, table.size())
            .map(table::location)
            .filter(location -> velocities.getWord(location, 0) != 0)
            .toArray();

    public BareSparse(MecsRunning running) {
        super(running);
    }

    @Override
    public void run() {
        for (int location : moving) {
            float x = next(location, 0);
            float y = next(location, Float.BYTES);
            positions.putWord(location, 0, Float.floatToRawIntBits(x));
            positions.putWord(location, Float.BYTES, Float.floatToRawIntBits(y));
        }
    }

    private float next(int location, int offset) {
        return Float.intBitsToFloat(positions.getWord(location, offset))
                + Float.intBitsToFloat(velocities.getWord(location, offset)) * Workload.SECONDS;
    }
}
