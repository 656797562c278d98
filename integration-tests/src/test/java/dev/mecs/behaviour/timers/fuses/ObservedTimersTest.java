package dev.mecs.behaviour.timers.fuses;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.timers.fuses.Fuses.Bomb;
import dev.mecs.behaviour.timers.fuses.Fuses.Fuse;
import dev.mecs.behaviour.timers.fuses.Fuses.Relight;
import dev.mecs.behaviour.timers.fuses.Fuses.Replaced;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport.Drop;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Observers hear of the end of a timer that an observer started, however short it is. */
class ObservedTimersTest {
    @RegisterExtension
    final Simulations sims = new Simulations(FusesRegistry.get());

    @ParameterizedTest
    @CsvSource({"1, false", "1, true", "2, false", "5, true"})
    void aLifetimeEnds(int ticks, boolean restored) {
        Simulation sim = sims.start();
        Entity bomb = sim.edit().spawn(new Bomb(ticks));
        sim.advance(ticks);
        if (restored) sim.restore(sim.snapshot());
        assertThat(sim.entities().isAlive(bomb)).isTrue();

        sim.tick();

        assertThat(sim.entities().isAlive(bomb)).isFalse();
        assertThat(sim.report().dropped(Drop.NOT_OBSERVED)).isEqualTo(ticks == 1 ? 1 : 0);
        assertThat(sims.logged()).contains("burnt down " + ticks);
    }

    @Test
    void oneThatIsRenewedInItsOnlyTickIsJustAnAdd() {
        Simulation sim = sims.start();
        Entity bomb = sim.edit().spawn(new Bomb(1));
        sim.tick();

        sim.submit(new Relight(bomb));
        sim.advance(2);

        assertThat(sims.logged()).containsExactly("lit 9");
    }

    @Test
    void twoEntitiesWithOneIndexAreBothHeardOf() {
        Simulation sim = sims.start();
        Entity first = sim.edit().spawn(new Fuse(7));
        sim.tick();

        sim.edit().set(first, new Replaced());
        sim.tick();
        assertThat(sim.entities().with(Fuse.class).get(0).index()).isEqualTo(first.index());
        sim.tick();

        assertThat(sims.logged())
                .containsExactly("lit 7", "burnt down 7", "burnt down 1")
                .inOrder();
    }
}
