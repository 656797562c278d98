package dev.mecs.behaviour.memory;

import com.sun.management.ThreadMXBean;
import dev.mecs.behaviour.memory.MemoryGame.Placed;
import dev.mecs.behaviour.memory.MemoryGame.Position;
import dev.mecs.behaviour.memory.MemoryGame.Velocity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.memory.Memory;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Arrays;

/** Measures what is shared by a whole process, so it runs in a JVM of its own. It prints only what it is asked. */
final class MemoryProbe {
    static final int ENTITIES = 20_000;

    private MemoryProbe() {}

    public static void main(String[] args) throws InterruptedException {
        Object result = switch (args[0]) {
            case "close" -> bytesLeftAfterClose();
            case "forget" -> bytesLeftAfterForgetting();
            case "hold" -> readThroughTheLastReference();
            case "allocate" -> bytesAllocatedByTheBestTick();
            case "weigh" -> bytesOfEach(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
            case "shrink" -> bytesLeftAfterDestroyingAll();
            default -> throw new IllegalArgumentException(args[0]);
        };
        System.out.print(result);
    }

    private static Simulation populated() {
        Simulation sim = Simulation.builder(MemoryGameRegistry.get()).build();
        sim.edit().spawnMany(ENTITIES, new Position(3, 0), new Velocity(0, 1));
        sim.tick();
        if (Memory.used() < ENTITIES * 16) {
            throw new AssertionError("The components are not off-heap");
        }
        return sim;
    }

    /** On and off the heap, without what a process pays only once. */
    private static long bytesOfEach(int simulations, int entities) {
        populated().close();
        Simulation[] sims = new Simulation[simulations];
        long before = used();
        for (int i = 0; i < simulations; i++) {
            sims[i] = Simulation.builder(MemoryGameRegistry.get()).build();
            for (int entity = 0; entity < entities; entity++) {
                sims[i].edit().spawn(new Position(3, 0), new Velocity(0, 1));
            }
            sims[i].tick();
        }
        long bytes = used() - before;
        Arrays.stream(sims).forEach(Simulation::close);
        return bytes / simulations;
    }

    private static long used() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() + Memory.used();
    }

    private static long bytesLeftAfterDestroyingAll() {
        try (Simulation sim = populated()) {
            sim.entities().with().forEach(sim.edit()::destroy);
            sim.advance(2);
            return Memory.used();
        }
    }

    private static long bytesLeftAfterClose() {
        Simulation sim = populated();
        sim.close();
        long left = Memory.used();
        Reference.reachabilityFence(sim);
        return left;
    }

    private static long bytesLeftAfterForgetting() throws InterruptedException {
        populated();
        collectUntilUsedIsAtMost(0);
        return Memory.used();
    }

    /** A second simulation is forgotten too, to show when the collector and the cleaner have done their work. */
    private static float readThroughTheLastReference() throws InterruptedException {
        PositionReader position =
                populated().entities().query(Placed.class).iterator().next().position();
        long held = Memory.used();
        populated();
        collectUntilUsedIsAtMost(held);
        return Memory.used() == held ? position.x() : Float.NaN;
    }

    private static void collectUntilUsedIsAtMost(long bytes) throws InterruptedException {
        for (int tries = 0; tries < 1_000 && Memory.used() > bytes; tries++) {
            System.gc();
            Thread.sleep(20);
        }
    }

    /** The best of many, since the JVM itself allocates now and then. */
    private static long bytesAllocatedByTheBestTick() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long best = Long.MAX_VALUE;
        try (Simulation sim = populated()) {
            for (int tick = 0; tick < 20; tick++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                sim.tick();
                best = Math.min(best, threads.getCurrentThreadAllocatedBytes() - before);
            }
        }
        return best;
    }
}
