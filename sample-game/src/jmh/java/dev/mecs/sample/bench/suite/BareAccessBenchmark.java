package dev.mecs.sample.bench.suite;

import dev.mecs.sample.bench.suite.lookup.BareLookup;
import dev.mecs.sample.bench.suite.mail.BareMail;
import dev.mecs.sample.bench.suite.move.BareSparse;
import dev.mecs.sample.bench.suite.work.BareAccess;
import dev.mecs.sample.bench.suite.work.Engine;
import dev.mecs.sample.bench.suite.work.MecsRunning;
import dev.mecs.sample.bench.suite.work.Workload;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What the rows that work in place cost as a {@link BareAccess}: how fast they could get without another layout. */
@State(Scope.Thread)
@Warmup(iterations = 20, time = 100, timeUnit = TimeUnit.MILLISECONDS)
public class BareAccessBenchmark extends Brief {
    @Param({"LOOKUP", "MESSAGES", "CHANGING_1_IN_100"})
    public Row row;

    @Param({"false", "true"})
    public boolean marked;

    private Workload workload;
    private MecsRunning running;
    private BareAccess bare;
    private long ticks;

    @Setup
    public void populate() {
        workload = row.workload(row.entities());
        running = (MecsRunning) workload.start(Engine.MECS);
        bare = switch (row) {
            case LOOKUP -> new BareLookup(running, marked);
            case CHANGING_1_IN_100 -> new BareSparse(running, marked);
            case MESSAGES -> new BareMail(running, marked);
            default -> throw new IllegalArgumentException(row + " has no bare loop.");
        };
    }

    @Benchmark
    public void tick() {
        bare.run();
        ticks++;
    }

    @TearDown
    public void check() {
        workload.check(running, ticks);
        running.close();
    }
}
