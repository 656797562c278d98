package dev.mecs.sample.bench.suite.small;

import dev.mecs.runtime.Simulation;

/** Builds a simulation of 100 entities, ticks it once and prints the tick's number. */
public final class FirstTick {
    private FirstTick() {}

    public static void main(String[] args) {
        try (Simulation sim = Small.start(100)) {
            System.out.println(sim.tickNumber());
        }
    }
}
