package dev.mecs.sample.bench.reload;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.memory.Memory;
import dev.mecs.sample.arena.ArenaGame;
import dev.mecs.sample.arena.bot.Bot;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.Locale;

/**
 * The main that {@link DevLoop} has dev mode run: an arena with a bot, at its own rate. It says when a tick has run
 * with other code, and answers any input with its use of memory.
 */
public final class WatchedArena {
    static final String TICKED = "Ticked with new code.";
    static final String USES = "Uses ";

    private static final int FRAME_MILLIS = 4;

    private WatchedArena() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (Simulation sim = ArenaGame.builder().build();
                Runner runner = Runner.of(sim);
                View bot = Bot.builder().join(sim)) {
            GameRegistry last = null;
            for (long time = System.nanoTime(); bot.disconnected().isEmpty(); ) {
                Thread.sleep(FRAME_MILLIS);
                double seconds = (System.nanoTime() - time) / 1e9;
                time = System.nanoTime();
                GameRegistry game = sim.game();
                if (runner.update(seconds) > 0 && !game.equals(last)) {
                    last = game;
                    System.out.println(TICKED);
                }
                bot.update(seconds);
                if (System.in.available() > 0 && System.in.read() == '\n') printMemory(sim);
            }
        }
    }

    private static void printMemory(Simulation sim) throws InterruptedException {
        // A class loader is freed only by a collection after the one that clears what refers to it weakly.
        for (int i = 0; i < 3; i++) {
            System.gc();
            Thread.sleep(100);
        }
        long metaspace = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .map(MemoryPoolMXBean::getUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
        System.out.printf(
                Locale.ROOT,
                "%sheap %d KiB, metaspace %d KiB, off-heap %d KiB, %d threads, %d classes, with %d entities%n",
                USES,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10,
                metaspace >> 10,
                Memory.used() >> 10,
                Thread.getAllStackTraces().size(),
                ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                sim.entities().size());
    }
}
