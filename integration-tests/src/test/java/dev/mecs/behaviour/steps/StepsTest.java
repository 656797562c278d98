package dev.mecs.behaviour.steps;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.steps.StepsGame.Flying;
import dev.mecs.behaviour.steps.StepsGame.Position;
import dev.mecs.behaviour.steps.StepsGame.Velocity;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StepsTest {
    @RegisterExtension
    final Simulations games = new Simulations(StepsGameRegistry.get());

    @Test
    void stepsRunByNumberWithTheirOwnFiltersAndReadersWaitForAll() {
        Simulation sim = games.start();
        Entity walker = sim.edit().spawn(new Velocity(1), new Position(0));
        Entity bird = sim.edit().spawn(new Velocity(1), new Position(0), new Flying());
        Entity rocket = sim.edit().spawn(new Velocity(50), new Position(0));
        sim.tick();

        assertThat(sim.entities().get(walker, Position.class)).isEqualTo(new Position(8));
        assertThat(sim.entities().get(bird, Position.class)).isEqualTo(new Position(2));
        assertThat(sim.entities().get(rocket, Position.class)).isEqualTo(new Position(20));
    }

    @Test
    void aStepFinishesForAllEntitiesBeforeTheNextBegins() {
        Simulation sim = games.only("Forces");
        sim.edit().spawnMany(600, new Velocity(1));
        sim.edit().spawn(new Velocity(1), new Flying());
        sim.tick();

        List<Object> calls = games.logged();
        assertThat(calls.lastIndexOf("gravity")).isEqualTo(599);
        assertThat(calls.indexOf("boost")).isEqualTo(600);
        assertThat(sim.report().visited("Forces.gravity")).isEqualTo(600);
        assertThat(sim.report().visited("Forces")).isEqualTo(600 + 601 + 601);
    }

    @Test
    void stepsThatUndoEachOtherKeepRunning() {
        Simulation sim = games.only("Forces");
        Entity entity = sim.edit().spawn(new Velocity(20));
        for (int i = 0; i < 5; i++) {
            sim.tick();
            assertThat(sim.entities().get(entity, Velocity.class)).isEqualTo(new Velocity(20));
        }
    }

    @Test
    void oneStepCanRunAlone() {
        Simulation sim = games.only("Forces.boost");
        Entity entity = sim.edit().spawn(new Velocity(50));
        sim.tick();
        assertThat(sim.entities().get(entity, Velocity.class)).isEqualTo(new Velocity(100));
    }

    @Test
    void everyOnAClassAppliesToItsSteps() {
        games.only("Later").advance(5);
        assertThat(games.logged()).containsExactly(2L, 4L).inOrder();
    }

    @Test
    void whereDataLeavesAChoiceModulesAndThenNamesDecide() {
        assertThat(StepsGameRegistry.get().systems())
                .containsExactly(
                        "Forces.gravity",
                        "Forces.boost",
                        "Forces.clamp",
                        "StepsGame.advance",
                        "Later.count",
                        "Last.alpha",
                        "Last.beta")
                .inOrder();
    }
}
