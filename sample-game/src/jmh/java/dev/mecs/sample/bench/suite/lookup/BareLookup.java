package dev.mecs.sample.bench.suite.lookup;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.sample.bench.suite.work.BareAccess;
import dev.mecs.sample.bench.suite.work.MecsRunning;

/** {@link Lookup} with no engine around it. */
public final class BareLookup extends BareAccess {
    private final ColumnSet positions = columnsOf(Lookup.Position.class);
    private final ColumnSet seekers = columnsOf(Lookup.Seeker.class);

    public BareLookup(MecsRunning running) {
        super(running);
    }

    @Override
    public void run() {
        for (int page = 0; page < table.pageCount(); page++) {
            int first = table.page(page).location(0);
            see(
                    seekers.address(first, seekers.columns()[0]),
                    seekers.address(first, seekers.columns()[1]),
                    table.rowsIn(page));
        }
    }

    private void see(long targets, long seen, int rows) {
        for (int row = 0; row < rows; row++) {
            int found = store.entities().locate(Memory.getLong(targets, row * Long.BYTES));
            if (found >= 0) {
                float x = Float.intBitsToFloat(positions.getWord(found, 0));
                float y = Float.intBitsToFloat(positions.getWord(found, Float.BYTES));
                double sum = Double.longBitsToDouble(Memory.getLong(seen, row * Double.BYTES)) + (x + y);
                Memory.putLong(seen, row * Double.BYTES, Double.doubleToRawLongBits(sum));
            }
        }
    }
}
