package dev.mecs.behaviour.lifecycle;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.lifecycle.BrokenScratchGame.Clock;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Schema;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Many parts of a simulation are made on first use, which its user must not be able to tell. */
class FirstUseTest {
    private static Simulation.Builder broken() {
        return Simulation.builder(BrokenScratchGameRegistry.get());
    }

    private static Simulation.Builder sound() {
        return broken().only("BrokenScratchGame.count");
    }

    @Test
    void anInterpretersBrokenScratchObjectRefusesTheBuild() {
        assertThat(assertThrows(TickException.class, broken()::build))
                .hasCauseThat()
                .hasMessageThat()
                .isEqualTo("no paper");
    }

    @Test
    void itAlsoRefusesAReloadAndTheGameGoesOn() {
        try (Simulation sim = sound().build()) {
            assertThrows(TickException.class, () -> sim.reload(broken()));
            sim.tick();
            assertThat(sim.entities().singleton(Clock.class).ticks()).isEqualTo(1);
        }
    }

    @Test
    void aRestoreAndAReloadDoNotNeedTheSimulationsMonitor() throws Exception {
        try (Simulation sim = sound().build()) {
            synchronized (sim) {
                CompletableFuture.runAsync(() -> {
                            sim.restore(sim.snapshot());
                            sim.reload(sound());
                            sim.tick();
                        })
                        .get(1, TimeUnit.MINUTES);
            }
            assertThat(sim.tickNumber()).isEqualTo(1);
        }
    }

    @Test
    void aMirrorKeepsItsSchemaAfterTheSimulationIsClosedButNoNewOneIsMade() {
        Simulation sim = sound().build();
        Mirror mirror = Mirror.of(sim);
        Schema schema = mirror.schema();
        sim.close();

        assertThat(mirror.schema()).isEqualTo(schema);
        assertThrows(IllegalStateException.class, () -> Mirror.of(sim));
    }
}
