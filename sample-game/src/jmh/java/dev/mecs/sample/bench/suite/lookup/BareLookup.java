package dev.mecs.sample.bench.suite.lookup;

import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Page;
import dev.mecs.sample.bench.suite.work.BareAccess;
import dev.mecs.sample.bench.suite.work.MecsRunning;

/** {@link Lookup} with no engine around it. */
public final class BareLookup extends BareAccess {
    private final ColumnSet positions = columnsOf(Lookup.Position.class);
    private final ColumnSet seekers = columnsOf(Lookup.Seeker.class);
    private final long[] targets = new long[Page.ROWS];
    private final double[] seen = new double[Page.ROWS];

    public BareLookup(MecsRunning running, boolean marked) {
        super(running, marked);
    }

    @Override
    public void run() {
        for (int page = 0; page < table.pageCount(); page++) {
            load(seekers, 0, page, targets);
            load(seekers, 1, page, seen);
            see(table.rowsIn(page));
            Memory.fromArray(seen, 0, table.rowsIn(page), address(seekers, 1, page));
        }
    }

    private void see(int rows) {
        for (int row = 0; row < rows; row++) {
            int found = locate(targets[row]);
            if (found >= 0) {
                float x = Float.intBitsToFloat(positions.getWord(found, 0));
                float y = Float.intBitsToFloat(positions.getWord(found, Float.BYTES));
                seen[row] += x + y;
            }
        }
    }
}
