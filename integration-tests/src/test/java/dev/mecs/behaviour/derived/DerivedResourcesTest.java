package dev.mecs.behaviour.derived;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.derived.Scales.Gain;
import dev.mecs.behaviour.derived.Scales.Readings;
import dev.mecs.behaviour.derived.Scales.Weigh;
import dev.mecs.behaviour.derived.Scales.Weight;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DerivedResourcesTest {
    @RegisterExtension
    final Simulations sims = new Simulations(ScalesRegistry.get());

    private static Readings readings(Simulation sim) {
        return sim.entities().singleton(Readings.class);
    }

    @Test
    void aBuilderSeesPreviousValuesAndAnInterpreterThePresentOnes() {
        Simulation sim = sims.start();
        sim.edit().spawn(new Weight(10), new Gain(1));
        sim.advance(3);
        assertThat(readings(sim).ofSystem()).isEqualTo(12);

        sim.edit().spawn(new Weight(100));
        sim.submit(new Weigh(0));
        sim.tick();

        assertThat(readings(sim).ofInterpreter()).isEqualTo(113);
    }

    @Test
    void aResourceIsBuiltOnceForEachPhase() {
        Simulation sim = sims.start();
        sim.edit().spawn(new Weight(10));
        sim.submit(new Weigh(5));
        sim.submit(new Weigh(5));

        sim.tick();

        assertThat(readings(sim).ofInterpreter()).isEqualTo(10);
        assertThat(readings(sim).ofObserver()).isEqualTo(20);
        assertThat(readings(sim).ofSystem()).isEqualTo(20);
    }

    @Test
    void noRestoreCheckpointOrSkippingShows() {
        Random random = new Random(3);
        try (HostedSimulation sim = HostedSimulation.build(Simulation.builder(ScalesRegistry.get()), true)) {
            sim.edit().spawn(new Weight(0), new Gain(20));
            for (int round = 0; round < 40; round++) {
                sim.keepCheckpoint();
                play(sim, new Random(round));
                sim.goBack();
                Simulation fresh = sims.start(builder -> builder.executeAllSystems(true));
                fresh.restore(sim.snapshot());
                long choices = random.nextLong();

                play(sim, new Random(choices));
                play(fresh, new Random(choices));

                assertThat(readings(sim)).isEqualTo(readings(fresh));
                assertThat(sim.checksum()).isEqualTo(fresh.checksum());
            }
            assertThat(readings(sim).ofInterpreter()).isAtLeast(1000);
        }
    }

    private static void play(Simulation sim, Random random) {
        for (int tick = 0; tick < 3; tick++) {
            if (random.nextInt(5) == 0) sim.edit().spawn(new Weight(1));
            for (int i = random.nextInt(3); i > 0; i--) sim.submit(new Weigh(random.nextInt(4) / 3));
            sim.tick();
        }
    }
}
