package game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import org.junit.jupiter.api.Test;

class GemsTest {
    @Test
    void aHeroCollectsTheGemThatItIsSteeredTo() {
        // A test needs no window and no server. While it runs, verify checks that the game is deterministic.
        try (Simulation sim = Main.builder().verify(true).build()) {
            sim.entities().with(Gems.Gem.class).forEach(sim.edit()::destroy);
            Entity hero = sim.edit().spawn(Things.HERO, new Owner(1), new Gems.Position(100, 20));
            Entity gem = sim.edit().spawn(new Gems.Gem(3, 10, 0), new Gems.Position(200, 20));

            sim.submit(1, new Gems.Steer(hero, 1, 0));
            sim.advance(120);

            assertFalse(sim.entities().isAlive(gem));
            assertEquals(new Gems.Score(3), sim.entities().get(hero, Gems.Score.class));
        }
    }
}
