package dev.mecs.behaviour.timers;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Log;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.timers.Effects.Burning;
import dev.mecs.behaviour.timers.Effects.Ignite;
import dev.mecs.behaviour.timers.Hud.Flash;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TimerViewsTest {
    @RegisterExtension
    final Simulations sims = new Simulations(EffectsRegistry.get());

    private final Log log = new Log();

    @Test
    void aViewsOwnTimersCountFramesAndTheSimulationsCountTicks() {
        Simulation sim = sims.start();
        Entity entity = sim.edit().spawn();
        try (View view =
                View.builder(HudRegistry.get()).resource(Log.class, log).watch(sim)) {
            sim.submit(new Ignite(entity, 5));
            sim.tick();
            view.update(0.01);
            assertThat(view.entities().ticksLeft(entity, Flash.class)).isEqualTo(2);
            for (int frame = 0; frame < 20; frame++) view.update(0.01);

            assertThat(log.take()).containsExactly("burns for 4", "flash 4", "flash 4", "flash 4");
            assertThat(view.entities().ticksLeft(entity, Burning.class)).isEqualTo(4);
            sim.advance(3);
            view.update(0.01);
            assertThat(view.entities().ticksLeft(entity, Burning.class)).isEqualTo(1);
            sim.advance(2);
            view.update(0.01);
            assertThat(view.entities().has(entity, Burning.class)).isFalse();
        }
    }

    @Test
    void theTimerOfAComponentThatNoViewGetsIsRefused() {
        Simulation sim = sims.start();
        sim.edit().spawn(new Effects.Slowed());
        try (View view =
                View.builder(HudRegistry.get()).resource(Log.class, log).watch(sim)) {
            assertThat(assertThrows(RuntimeException.class, () -> view.update(0.01)))
                    .hasMessageThat()
                    .contains("VisibleTo has the scope SERVER");
        }
    }
}
