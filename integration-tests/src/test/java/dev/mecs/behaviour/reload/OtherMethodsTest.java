package dev.mecs.behaviour.reload;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.ViewMirror;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reloads with other methods of one game. The plain model is a new simulation that is restored from a snapshot. */
class OtherMethodsTest {
    private static final List<String> METHODS =
            List.of("earn", "swing", "turnOver", "pay", "ring", "arrived", "traded", "left");

    /** Which methods run decides which copies the tables need, for observers and for {@code @Previous}. */
    private static Simulation.Builder someMethods(Random random) {
        String[] chosen = METHODS.stream()
                .filter(method -> method.equals("turnOver") || random.nextBoolean())
                .toArray(String[]::new);
        return Market.builder().only(chosen).threads(1 + random.nextInt(2));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aReloadGoesOnAsARestoredSimulationWouldAndViewsFollow(long seed) {
        Random random = new Random(seed);
        try (Simulation sim = Market.busy();
                View view = View.builder(ViewMirror.plainView(sim.game())).watchAll(sim)) {
            sim.edit().spawnMany(1200, new MarketGame.Purse(1));
            for (int round = 0; round < 25; round++) {
                Simulation.Builder code = someMethods(random);
                sim.edit().spawn(new MarketGame.Purse(round));
                try (Simulation model = code.build()) {
                    model.restore(sim.snapshot());

                    sim.reload(code);

                    assertThat(Market.play(sim, 6)).isEqualTo(Market.play(model, 6));
                    view.update(1);
                    assertThat(purses(view.entities())).isEqualTo(purses(model.entities()));
                }
            }
        }
    }

    private static List<MarketGame.Purse> purses(Entities entities) {
        return entities.with(MarketGame.Purse.class).stream()
                .map(entity -> entities.get(entity, MarketGame.Purse.class))
                .toList();
    }

    @Test
    void aGameWhoseCopiesDoNotFitIsRefusedAndTheOldOneGoesOn() {
        try (Simulation sim = Market.builder().only("earn").memoryLimit(1 << 20).build()) {
            Entity first =
                    sim.edit().spawnMany(100_000, new MarketGame.Purse(0)).get(0);

            assertThat(assertThrows(
                            IllegalStateException.class,
                            () -> sim.reload(Market.builder().memoryLimit(1 << 20))))
                    .hasMessageThat()
                    .contains("memoryLimit");

            sim.advance(20);
            assertThat(sim.entities().get(first, MarketGame.Purse.class).coins())
                    .isGreaterThan(0);
        }
    }
}
