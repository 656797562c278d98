package dev.mecs.sample.cli;

import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Adds up how long a runner's ticks take, and how many entities each system visits and skips. */
public final class Profile {
    private final Simulation sim;
    private final List<String> systems;
    private final long[] visited;
    private final long[] skipped;
    private long ticks;
    private long nanos;
    private long tickStart;

    /** Starts measuring. Before-tick hooks that were added earlier, such as the bots' updates, are not timed. */
    public Profile(Runner runner) {
        sim = runner.simulation();
        systems = sim.game().systems();
        visited = new long[systems.size()];
        skipped = new long[systems.size()];
        runner.beforeTick(() -> tickStart = System.nanoTime()).afterTick(this::add);
    }

    private void add() {
        nanos += System.nanoTime() - tickStart;
        ticks++;
        TickReport report = sim.report();
        for (int i = 0; i < systems.size(); i++) {
            visited[i] += report.visited(systems.get(i));
            skipped[i] += report.skipped(systems.get(i));
        }
    }

    public void print(PrintWriter out) {
        out.printf(Locale.ROOT, "%-30s %12s %12s%n", "systems, in order", "ran", "skipped");
        for (int i = 0; i < systems.size(); i++) {
            double share = 100.0 * skipped[i] / Math.max(1, visited[i] + skipped[i]);
            out.printf(Locale.ROOT, "  %-28s %12d %12d %5.1f%%%n", systems.get(i), visited[i], skipped[i], share);
        }
        out.printf(Locale.ROOT, "time per tick: %.3f ms (mean, with warm-up)%n", nanos / 1e6 / Math.max(1, ticks));
    }
}
