package dev.mecs.sample.bench.suite.small;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.memory.Memory;
import java.util.Arrays;

/** Prints the bytes, on and off the heap, that each of some simulations holds. */
public final class Footprint {
    /** The bytes of one entity's components. */
    public static final int DATA = Small.DATA;

    private Footprint() {}

    /** Takes the number of simulations and of entities in each. */
    public static void main(String[] args) {
        Simulation[] sims = new Simulation[Integer.parseInt(args[0])];
        // What a process pays once, for classes and the thread's staging arrays, is not a simulation's.
        Small.start(1).close();
        long before = used();
        Arrays.setAll(sims, i -> Small.start(Integer.parseInt(args[1])));
        System.out.println((used() - before) / sims.length);
        Arrays.stream(sims).forEach(Simulation::close);
    }

    private static long used() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() + Memory.used();
    }
}
