package dev.mecs.behaviour.toggled;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Log;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.toggled.Battle.Burning;
import dev.mecs.behaviour.toggled.Battle.Cheer;
import dev.mecs.behaviour.toggled.Battle.Glow;
import dev.mecs.behaviour.toggled.Battle.Health;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ToggledViewsTest {
    @RegisterExtension
    final Simulations sims = new Simulations(BattleRegistry.get());

    private Simulation only(String... methods) {
        return sims.start(builder -> Battle.running(builder, methods));
    }

    private final Log log = new Log();

    private View watch(Simulation sim) {
        return View.builder(ScreenRegistry.get()).resource(Log.class, log).watch(sim);
    }

    @Test
    void oneThatComesBackIsNotBlendedWithItsOldValue() {
        Simulation sim = only("Battle.cool");
        Entity entity = sim.edit().spawn(new Health(1), new Glow(1));
        try (View view = watch(sim)) {
            view.update(1);
            sim.edit().remove(entity, Glow.class);
            sim.tick();
            view.update(1);
            assertThat(log.take()).containsExactly(1f);

            sim.edit().set(entity, new Glow(3));
            sim.tick();
            view.update(0.001);
            assertThat(log.take()).containsExactly(3f);
        }
    }

    @Test
    void aRecipientThatWasDestroyedArrivesWithIt() {
        Simulation sim = only("Battle.cheer");
        Entity entity = sim.edit().spawn(new Health(1), new Burning(6));
        try (View view = watch(sim)) {
            sim.submit(new Cheer(entity));
            sim.advance(3);
            view.update(1);
            assertThat(log.take()).containsExactly("cheered at 6");
        }
    }
}
