package dev.mecs.sample.bench.suite.scan;

import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.sample.bench.suite.unit.Units;
import dev.mecs.sample.bench.suite.work.BareAccess;
import dev.mecs.sample.bench.suite.work.MecsRunning;

/** {@link Scan} with no engine around it. As in a query's loop, each row is one step, and is found by its location. */
public final class BareScan extends BareAccess {
    private final ColumnSet positions = columnsOf(Units.Position.class);
    private final ColumnSet healths = columnsOf(Units.Health.class);
    private final ColumnSet survey = columnsOf(Scan.Survey.class);
    private long tick;
    private long total;

    public BareScan(MecsRunning running) {
        super(running);
    }

    @Override
    public void run() {
        float guard = Scan.guard(++tick);
        long sum = 0;
        for (int row = 0; row < table.size(); row++) {
            int location = table.location(row);
            sum += Scan.weight(
                    guard,
                    Float.intBitsToFloat(positions.getWord(location, 0)),
                    Float.intBitsToFloat(positions.getWord(location, Float.BYTES)),
                    healths.getWord(location, 0));
        }
        total += sum;
        survey.put(Store.SINGLETONS, survey.columns()[0], 0, total);
    }
}
