package dev.mecs.behaviour.checkpoints;

import com.sun.management.ThreadMXBean;
import dev.mecs.behaviour.checkpoints.HarbourGame.Cargo;
import dev.mecs.behaviour.checkpoints.HarbourGame.Draught;
import dev.mecs.behaviour.checkpoints.HarbourGame.Flare;
import dev.mecs.behaviour.checkpoints.HarbourGame.Moored;
import dev.mecs.behaviour.checkpoints.HarbourGame.Name;
import dev.mecs.behaviour.checkpoints.HarbourGame.Tows;
import dev.mecs.behaviour.checkpoints.HarbourGame.Wake;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Changes values, rows, toggled components, links and timers between checkpoints, in the same way in each round. */
final class SteadyGame {
    private static final int WARM_ROUNDS = 300;
    private static final int ROUNDS = 100;

    private SteadyGame() {}

    /** Prints the bytes that keeping and going back allocated, over all the rounds after the first few. */
    public static void main(String[] args) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (HostedSimulation sim = HostedSimulation.build(Harbour.builder(), true)) {
            List<Entity> ships = sim.edit().spawnMany(2_000, new Cargo(5), new Draught(0), new Wake(0));
            long allocated = 0;
            for (int round = -WARM_ROUNDS; round < ROUNDS; round++) {
                play(sim, ships, round & 1);
                long before = threads.getCurrentThreadAllocatedBytes();
                sim.keepCheckpoint();
                long keeping = threads.getCurrentThreadAllocatedBytes() - before;
                play(sim, ships, ~round & 1);
                before = threads.getCurrentThreadAllocatedBytes();
                sim.goBack();
                if (round >= 0) allocated += keeping + threads.getCurrentThreadAllocatedBytes() - before;
            }
            System.out.print(allocated);
        }
    }

    private static void play(Simulation sim, List<Entity> ships, int phase) {
        sim.submit(new Flare(0));
        sim.tick();
        sim.edit().set(ships.get(0), new Name("lamp", (byte) 1));
        sim.edit().destroy(sim.edit().spawn(new Cargo(1), new ChildOf(ships.get(1))));
        for (int i = 10; i < ships.size(); i += 100) {
            sim.edit().set(ships.get(i), new Cargo(phase));
            sim.edit().setFor(ships.get(i + 3), new Cargo(1), 1_000_000);
            sim.edit().setFor(ships.get(i + 4), new Moored(), 1);
            if (phase == 0) {
                sim.edit().set(ships.get(i + 1), new Moored());
                sim.edit().set(ships.get(i + 2), new Tows(ships.get(i)));
            } else {
                sim.edit().remove(ships.get(i + 1), Moored.class);
                sim.edit().remove(ships.get(i + 2), Tows.class);
            }
        }
    }
}
