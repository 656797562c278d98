package dev.mecs.behaviour.kept;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.kept.KeptGame.Cull;
import dev.mecs.behaviour.kept.KeptGame.Greet;
import dev.mecs.behaviour.kept.KeptGame.Heard;
import dev.mecs.behaviour.kept.KeptGame.Note;
import dev.mecs.behaviour.kept.KeptGame.Power;
import dev.mecs.behaviour.kept.KeptGame.Ranked;
import dev.mecs.behaviour.kept.KeptGame.Screen.Labels;
import dev.mecs.behaviour.kept.KeptGame.Seen;
import dev.mecs.behaviour.kept.KeptGame.Shield;
import dev.mecs.behaviour.kept.KeptGame.Unit;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is kept shows its own entity or throws. */
class KeptTest {
    @RegisterExtension
    final Simulations games = new Simulations(KeptGameRegistry.get());

    private Simulation start(String method, boolean verify) {
        return games.start(builder -> builder.only("KeptGame." + method).verify(verify));
    }

    /** Entities with the powers from {@code count} down to 1. */
    private static List<Entity> spawnFalling(Simulation sim, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> sim.edit().spawn(new Power(count - i), new Seen(0)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void resultsSortedByAStreamShowTheirOwnEntities(boolean verify) {
        Simulation sim = start("rank", verify);
        Entity middle = sim.edit().spawn(new Power(5));
        Entity weak = sim.edit().spawn(new Power(1), new Shield(7), new ChildOf(middle));
        Entity strong = sim.edit().spawn(new Power(9), new Shield(8), new ChildOf(weak));
        sim.tick();
        assertThat(sim.report().sent(Ranked.class))
                .containsExactly(
                        new Ranked(0, weak, 1, 7, 5), new Ranked(1, middle, 5, -1, -1), new Ranked(2, strong, 9, 8, 1))
                .inOrder();
    }

    @Test
    void aWriterKeptOverSeveralPagesChangesItsOwnEntity() {
        Simulation sim = start("doubleTheWeakest", false);
        Entity weakest = sim.edit().spawn(new Power(3));
        Entity last = sim.edit().spawnMany(1_200, new Power(50)).get(1_199);
        sim.advance(2);
        assertThat(sim.entities().get(weakest, Power.class)).isEqualTo(new Power(12));
        assertThat(sim.entities().get(last, Power.class)).isEqualTo(new Power(50));
    }

    @Test
    void keptResultsFollowTheirEntitiesThroughEdits() {
        Simulation sim = start("cull", false);
        spawnFalling(sim, 700);
        sim.submit(new Cull());
        sim.tick();
        assertThat(sim.entities().size()).isEqualTo(350);
        for (Entity entity : sim.entities().with()) {
            assertThat(sim.entities().get(entity, Seen.class).points())
                    .isEqualTo(sim.entities().get(entity, Power.class).points());
        }
    }

    @Test
    void theHostsResultsShowTheirOwnEntitiesUntilThoseAreDestroyed() {
        Simulation sim = start("cull", false);
        List<Entity> entities = spawnFalling(sim, 3);
        List<Unit> kept = new ArrayList<>();
        sim.entities().query(Unit.class).forEach(kept::add);
        sim.edit().destroy(entities.get(0));
        sim.edit().spawn(new Power(77), new Seen(0));
        sim.tick();

        assertThat(kept.stream().map(Unit::entity).toList()).isEqualTo(entities);
        assertThat(kept.get(1).power().points()).isEqualTo(2);
        assertThat(kept.get(2).power().points()).isEqualTo(1);
        assertNames(assertThrows(IllegalStateException.class, kept.get(0).power()::points), "destroyed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"keepParameter", "keepParent", "keepLookup", "keepIterator", "keepRecipient", "keepMessage"})
    void whatIsKeptPastItsCallThrows(String method) {
        for (boolean verify : new boolean[] {false, true}) {
            Simulation sim = start(method, verify);
            // The first tick of a system with a @Scratch is verified anyway, so let it pass.
            sim.tick();
            for (Entity entity : spawnFalling(sim, 3)) {
                sim.edit().set(entity, new ChildOf(sim.edit().spawn(new Power(entity.index()))));
                sim.submit(new Note(entity, entity.index()));
            }
            assertNames(assertThrows(TickException.class, sim::tick), "KeptGame." + method, "was kept");
        }
    }

    @Test
    void aKeptSenderIsStillItsOwnPlayer() {
        Simulation sim = start("keepSender", false);
        sim.submit(3, new Greet());
        sim.submit(4, new Greet());
        sim.tick();
        assertThat(sim.report().sent(Heard.class)).containsExactly(new Heard(3), new Heard(3));
    }

    @Test
    void aViewSystemsAccessorDoesNotMoveOnToTheNextEntity() {
        Simulation sim = start("cull", false);
        spawnFalling(sim, 3);
        try (View view = View.builder(ScreenRegistry.get())
                .resource(Labels.class, new Labels())
                .join(sim)) {
            sim.tick();
            assertNames(assertThrows(TickException.class, () -> view.update(1)), "Screen.keepInView", "was kept");
        }
    }
}
