package dev.mecs.behaviour.limits;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.mecs.behaviour.limits.LimitsGame.Pings;
import dev.mecs.behaviour.limits.LimitsGame.Position;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.SimulationBuilder;
import dev.mecs.runtime.internal.memory.Memory;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/**
 * Makes and closes simulations and views, and prints by how much the process has grown: bytes on the heap and off it,
 * threads and open files. Its arguments are how many, and a file to record to.
 */
final class LeakProbe {
    private static final int WARM_UP = 2_000;
    private static final int RECORD_EVERY = 1_000;
    private static final int DRAIN_EVERY = 100;

    /** Closed, but kept from the collector, whose cleaners would otherwise hide what close() forgets. */
    private static final List<Object> KEPT = new ArrayList<>();

    private LeakProbe() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path file = Path.of(args[1]);
        try (Simulation lasting = SmallHeapProbe.builder().build()) {
            lasting.edit().spawn(new Position(0));
            churn(lasting, WARM_UP, file);
            long[] before = usage();
            churn(lasting, Integer.parseInt(args[0]), file);
            long[] after = usage();
            for (int i = 0; i < after.length; i++) {
                System.out.println(after[i] - before[i]);
            }
        }
    }

    private static void churn(Simulation lasting, int count, Path file) throws IOException {
        for (int i = 0; i < count; i++) {
            Simulation.Builder builder = SmallHeapProbe.builder().threads(2);
            try (Simulation sim = ((SimulationBuilder) builder).splitAllWork().build();
                    // Views and listeners that come and go must not pile up in a simulation that stays.
                    View view = View.builder(WatcherRegistry.get()).join(i % 2 == 0 ? sim : lasting);
                    Simulation.Profiling profiling = (i % 2 == 0 ? sim : lasting).profile(report -> {})) {
                if (i % RECORD_EVERY == 0) {
                    KEPT.addAll(List.of(sim, view, profiling, sim.record(file)));
                }
                sim.edit().spawn(new Position(0));
                sim.edit().spawn(new Position(0), new Owner(1));
                sim.submit(new Pings(1, 5));
                sim.tick();
                lasting.tick();
                view.update(0);
            }
            if (i % DRAIN_EVERY == 0) {
                drainThePool();
            }
            if (i % RECORD_EVERY == 0) {
                try (Replay replay = Replay.open(file, SmallHeapProbe.builder())) {
                    KEPT.add(replay);
                    replay.tick();
                }
            }
        }
    }

    /** Nothing waits for a helper that has not begun, and it keeps its simulation on the heap while the pool stalls. */
    private static void drainThePool() {
        ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES);
    }

    private static long[] usage() throws InterruptedException {
        drainThePool();
        long offHeap = Memory.used();
        long files = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
        KEPT.clear();
        // The writer of recordings ends by itself, once it has had nothing to do for a while.
        while (threads("mecs-") > 0) {
            Thread.sleep(20);
        }
        System.gc();
        long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        return new long[] {heap, offHeap, threads("") - threads("ForkJoinPool.commonPool"), files};
    }

    private static long threads(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(prefix))
                .count();
    }
}
