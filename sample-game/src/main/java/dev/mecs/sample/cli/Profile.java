package dev.mecs.sample.cli;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Ticks a simulation, and adds up how long that takes and what each system does. */
public final class Profile {
    private final Session session;
    private final Simulation sim;
    private final List<String> systems;
    private final long[] visited;
    private final long[] skipped;
    private long ticks;
    private long nanos;

    public Profile(GameRegistry game, Session session) {
        this.session = session;
        sim = session.simulation();
        systems = game.systems();
        visited = new long[systems.size()];
        skipped = new long[systems.size()];
    }

    /** The ticks that have run. */
    public long ticks() {
        return ticks;
    }

    /** Runs a tick, unless a replay has ended. */
    public boolean tick() {
        long start = System.nanoTime();
        if (!session.tick()) return false;
        nanos += System.nanoTime() - start;
        ticks++;

        TickReport report = sim.report();
        for (int i = 0; i < systems.size(); i++) {
            visited[i] += report.visited(systems.get(i));
            skipped[i] += report.skipped(systems.get(i));
        }
        return true;
    }

    public void print(PrintWriter out) {
        out.printf(Locale.ROOT, "%-30s %12s %12s%n", "systems, in order", "ran", "skipped");
        for (int i = 0; i < systems.size(); i++) {
            double share = 100.0 * skipped[i] / Math.max(1, visited[i] + skipped[i]);
            out.printf(Locale.ROOT, "  %-28s %12d %12d %5.1f%%%n", systems.get(i), visited[i], skipped[i], share);
        }
        out.printf(Locale.ROOT, "time per tick: %.3f ms (mean, with warm-up)%n", nanos / 1e6 / Math.max(1, ticks));
        out.printf(Locale.ROOT, "checksum: %016x%n", sim.checksum());
    }
}
