package dev.mecs.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Simulation;
import org.junit.jupiter.api.function.Executable;

/** Assertions about calls that must be refused. */
public final class Refusals {
    private Refusals() {}

    /** The call throws, its message has all these words, and the simulation is as it was. */
    public static void assertRefused(
            Simulation sim, Class<? extends Throwable> type, Executable call, String... words) {
        long checksum = sim.checksum();
        int size = sim.entities().size();
        assertNames(assertThrows(type, call), words);
        assertThat(sim.checksum()).isEqualTo(checksum);
        assertThat(sim.entities().size()).isEqualTo(size);
    }

    public static void assertNames(Throwable thrown, String... words) {
        for (String word : words) {
            assertThat(thrown).hasMessageThat().contains(word);
        }
    }
}
