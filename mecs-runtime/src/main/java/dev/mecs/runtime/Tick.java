package dev.mecs.runtime;

/** The simulation's clock, as a parameter of a game method. */
public interface Tick {
    /** The number of this tick. The first is 1, and start-up sees 0. A system that reads it runs in every tick. */
    long number();

    /** The fixed time between two runs of the method: one tick, times a system's {@code every}. */
    float seconds();
}
