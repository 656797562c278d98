package dev.mecs.sample.bench.suite;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * What a call that is seldom made does to escape analysis, with no engine. Each row makes a handle, and some rows give
 * theirs to a small method that does not keep it. Run it with {@code -prof gc}: where HotSpot does not inline that
 * method, every row's handle is allocated.
 */
@State(Scope.Thread)
public class RareCallBenchmark extends Brief {
    private static final int ROWS = 10_000;

    private record Handle(long bits) {}

    /** One row in this many makes the call. */
    @Param({"10", "1000", "10000"})
    public int oneIn;

    private final boolean[] chosen = new boolean[ROWS];
    private long sum;
    private long ticks;

    @Setup
    public void choose() {
        for (int row = 0; row < ROWS; row += oneIn) chosen[row] = true;
    }

    @Benchmark
    public void tick() {
        for (int row = 0; row < ROWS; row++) visit(row, new Handle(row + 1));
        ticks++;
    }

    private void visit(int row, Handle handle) {
        if (chosen[row]) take(handle);
    }

    private void take(Handle handle) {
        sum += handle.bits();
    }

    @TearDown
    public void check() {
        long eachTick = 0;
        for (int row = 0; row < ROWS; row += oneIn) eachTick += row + 1;
        if (sum != eachTick * ticks) throw new IllegalStateException("The handles add up to " + sum + ".");
    }
}
