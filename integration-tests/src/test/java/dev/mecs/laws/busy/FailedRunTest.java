package dev.mecs.laws.busy;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.annotations.Component;
import dev.mecs.annotations.EcsGame;
import dev.mecs.annotations.EcsSystem;
import dev.mecs.annotations.Maybe;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A system that throws has rewritten its earlier pages. After a restore, nothing may still take them as rewritten. */
class FailedRunTest {
    private static final int PAGE = 512;

    @Component
    record Pot(boolean cracked) {}

    @Component(toggled = true)
    record Steam(int left) {}

    @EcsGame
    static final class Pots {
        private Pots() {}

        @EcsSystem
        static void vent(PotReader pot, @Maybe SteamWriter steam) {
            if (pot.cracked()) throw new IllegalStateException("It leaks.");
            if (steam != null) steam.left(Math.max(0, steam.left() - 1));
        }
    }

    @Test
    void aPageThatHasLostTheColumnsRunsAgain() {
        try (Simulation sim = Simulation.builder(PotsRegistry.get()).build()) {
            List<Entity> pots = sim.edit().spawnMany(PAGE, new Pot(false));
            failAndRestore(sim, pots);

            sim.tick();

            assertThat(sim.report().visited("vent")).isEqualTo(PAGE);
        }
    }

    @Test
    void aPageInWhichFewRowsChangeHidesNoLaterEdit() {
        try (Simulation sim = Simulation.builder(PotsRegistry.get()).build();
                Simulation copy = Simulation.builder(PotsRegistry.get()).build()) {
            List<Entity> pots = sim.edit().spawnMany(PAGE, new Pot(false), new Steam(0));
            sim.edit().set(pots.get(1), new Steam(1));
            failAndRestore(sim, pots);
            sim.tick();
            sim.checksum();

            sim.edit().set(pots.get(2), new Steam(7));

            copy.restore(sim.snapshot());
            assertThat(sim.checksum()).isEqualTo(copy.checksum());
        }
    }

    /** Has a tick rewrite the first page and throw on the second, and then goes back to the state before. */
    private static void failAndRestore(Simulation sim, List<Entity> pots) {
        Snapshot before = sim.snapshot();
        pots.forEach(pot -> sim.edit().set(pot, new Steam(9)));
        sim.edit().spawn(new Pot(true));
        assertThrows(TickException.class, sim::tick);
        sim.restore(before);
    }
}
