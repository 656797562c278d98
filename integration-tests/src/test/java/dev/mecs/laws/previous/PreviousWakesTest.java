package dev.mecs.laws.previous;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Previous;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import org.junit.jupiter.api.Test;

/** A rule of skipping that random games seldom meet alone: an old value changes a tick after the value does. */
class PreviousWakesTest {
    @EcsGame
    static final class Weather {
        private Weather() {}

        @Component(singleton = true)
        record Sun(int power) {}

        @Component(singleton = true)
        record Heat(int degrees) {}

        /** It never changes, and only puts its reader after the writer of Heat. */
        @Component(singleton = true)
        record Season(int number) {}

        @Component
        record Felt(int degrees) {}

        @EcsSystem
        static void warm(HeatWriter heat, SeasonWriter season, SunReader sun) {
            heat.degrees(sun.power());
        }

        @EcsSystem
        static void feel(FeltWriter felt, @Previous HeatReader heat, SeasonReader season) {
            felt.degrees(heat.degrees());
        }
    }

    @Test
    void aSingletonsOldValueWakesAReaderThatRunsAfterItsWriter() {
        try (Simulation sim = Simulation.builder(WeatherRegistry.get()).build()) {
            Entity walker = sim.edit().spawn(new Weather.Felt(0));
            sim.advance(5);

            sim.edit().setSingleton(new Weather.Sun(30));
            sim.tick();
            assertThat(sim.entities().get(walker, Weather.Felt.class).degrees()).isEqualTo(0);
            sim.tick();
            assertThat(sim.entities().get(walker, Weather.Felt.class).degrees()).isEqualTo(30);
        }
    }
}
