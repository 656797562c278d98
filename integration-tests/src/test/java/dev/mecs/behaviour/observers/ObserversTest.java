package dev.mecs.behaviour.observers;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.observers.ObserversGame.Cooling;
import dev.mecs.behaviour.observers.ObserversGame.Fuse;
import dev.mecs.behaviour.observers.ObserversGame.Heat;
import dev.mecs.behaviour.observers.ObserversGame.Ignite;
import dev.mecs.behaviour.observers.ObserversGame.Label;
import dev.mecs.behaviour.observers.ObserversGame.Score;
import dev.mecs.behaviour.observers.ObserversGame.Spark;
import dev.mecs.laws.Dice;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ObserversTest {
    @RegisterExtension
    final Simulations games = new Simulations(ObserversGameRegistry.get());

    private final Simulation sim = games.start();
    private final EntityLibrary world = sim.edit();

    private List<Object> nextTick() {
        sim.tick();
        return games.logged();
    }

    /** An entity whose arrival the observers have seen. */
    private Entity known(float heat) {
        Entity entity = world.spawn(new Heat(heat));
        nextTick();
        return entity;
    }

    @Test
    void editsToASnapshotAreObservedAsEditsToTheSimulationAre() {
        Simulation loaded = games.start();
        int events = 0;
        for (int seed = 0; seed < 300; seed++) {
            // Some of these are still unseen when the snapshot is taken.
            editAtRandom(Mirror.of(sim), ~seed);
            SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
            editAtRandom(Mirror.of(sim), seed);
            editAtRandom(editor, seed);
            loaded.restore(editor.toSnapshot());
            loaded.tick();
            List<Object> afterLoading = games.logged();

            assertThat(afterLoading).isEqualTo(nextTick());
            events += afterLoading.size();
        }
        assertThat(events).isGreaterThan(300);
    }

    private static void editAtRandom(Mirror mirror, long seed) {
        Dice dice = new Dice(seed);
        List<Entity> entities = new ArrayList<>(mirror.with());
        entities.sort(null);
        for (int edits = dice.below(5); edits > 0; edits--) {
            Value heat = new Value(mirror.schema().type("Heat"), Map.of("value", (float) dice.below(3)));
            Entity entity = entities.isEmpty() ? Entity.NONE : entities.get(dice.below(Math.min(3, entities.size())));
            switch (entity.isNone() ? 0 : dice.below(6)) {
                case 0 -> entities.add(mirror.spawn(List.of(heat)));
                case 1 -> mirror.destroy(entity);
                case 2 -> mirror.remove(entity, heat.type());
                case 3 -> mirror.handle(Entity.NONE, "Score").set("points", dice.below(3));
                default -> mirror.set(entity, heat);
            }
        }
    }

    @Test
    void anAddIsReportedOnceWithTheCurrentValueAndIsNoChange() {
        world.set(world.spawn(new Heat(1)), new Heat(2));
        assertThat(games.logged()).isEmpty();
        assertThat(nextTick()).containsExactly("added 0 2.0");
        assertThat(sim.report().visited("ObserversGame.added")).isEqualTo(1);
        assertThat(nextTick()).isEmpty();
    }

    @Test
    void severalChangesAreOne() {
        Entity entity = known(1);
        world.set(entity, new Heat(2));
        world.set(entity, new Heat(3));
        assertThat(nextTick()).containsExactly("changed 0 3.0");
    }

    @Test
    void whatIsUndoneIsNotReported() {
        Entity entity = known(1);
        world.set(entity, new Heat(2));
        world.set(entity, new Heat(1));
        world.destroy(world.spawn(new Heat(5)));
        world.remove(world.spawn(new Heat(6)), Heat.class);
        assertThat(nextTick()).isEmpty();
    }

    @Test
    void aMoveBetweenTablesIsNoDifference() {
        Entity entity = known(1);
        known(2);
        world.set(entity, new Label(1));
        assertThat(nextTick()).isEmpty();
    }

    @Test
    void removingAndAddingAgainIsAChangeOnlyIfTheValueDiffers() {
        Entity entity = known(1);
        world.remove(entity, Heat.class);
        world.set(entity, new Heat(1));
        assertThat(nextTick()).isEmpty();

        world.remove(entity, Heat.class);
        world.set(entity, new Heat(2));
        assertThat(nextTick()).containsExactly("changed 0 2.0");
    }

    @Test
    void aRemovalGivesTheLastValueAndIsNoChange() {
        Entity entity = known(1);
        world.set(entity, new Heat(2));
        world.remove(entity, Heat.class);
        assertThat(nextTick()).containsExactly("removed 0 2.0");
    }

    @Test
    void destroyAndItsCascadeAreRemovals() {
        Entity parent = known(1);
        world.set(known(2), new ChildOf(parent));
        world.destroy(parent);
        assertThat(nextTick()).containsExactly("removed 0 1.0", "removed 1 2.0").inOrder();
    }

    @Test
    void aReusedSlotIsARemovalAndAnAdd() {
        world.destroy(known(1));
        world.spawn(new Heat(1));
        assertThat(nextTick()).containsExactly("added 0 1.0", "removed 0 1.0").inOrder();
    }

    @Test
    void callsGoByMethodAndThenByIndex() {
        List<Entity> entities = List.of(known(0), known(0), world.spawn(), known(0), known(0), world.spawn());
        world.destroy(entities.get(3));
        world.destroy(entities.get(0));
        IntStream.of(5, 4, 2, 1).forEach(i -> world.set(entities.get(i), new Heat(1)));

        assertThat(nextTick())
                .containsExactly(
                        "added 2 1.0",
                        "added 5 1.0",
                        "changed 1 1.0",
                        "changed 4 1.0",
                        "removed 0 0.0",
                        "removed 3 0.0")
                .inOrder();
    }

    @Test
    void allNaNsAreOneValueButTheZerosAreTwo() {
        Entity entity = known(Float.NaN);
        world.set(entity, new Heat(Float.intBitsToFloat(0xFFC0_0123)));
        assertThat(nextTick()).isEmpty();

        world.set(entity, new Heat(0f));
        assertThat(nextTick()).containsExactly("changed 0 0.0");
        world.set(entity, new Heat(-0f));
        assertThat(nextTick()).containsExactly("changed 0 -0.0");
    }

    @Test
    void anInterpretersWorkIsSeenInTheSameTick() {
        sim.submit(new Ignite(world.spawn()));
        assertThat(nextTick()).containsExactly("added 0 50.0");
    }

    @Test
    void aSystemsWriteIsSeenInTheNextTick() {
        world.spawn(new Heat(2), new Cooling());
        assertThat(nextTick()).containsExactly("added 0 2.0");
        assertThat(nextTick()).containsExactly("changed 0 1.0");
        assertThat(nextTick()).containsExactly("changed 0 0.0");
        assertThat(nextTick()).isEmpty();
    }

    @Test
    void aSystemsWriteIsSeenEvenIfTheRowMovesFirst() {
        Entity entity = world.spawn(new Heat(2), new Cooling());
        nextTick();
        world.remove(entity, Cooling.class);
        assertThat(nextTick()).containsExactly("changed 0 1.0");
    }

    @Test
    void anObserversWorkIsSeenInTheNextPass() {
        Entity entity = world.spawn(new Fuse(0));
        nextTick();
        world.set(entity, new Fuse(2));
        nextTick();
        assertThat(world.get(entity, Fuse.class)).isEqualTo(new Fuse(1));
        assertThat(nextTick()).isEmpty();
        assertThat(nextTick()).containsExactly("added 0 100.0");
    }

    @Test
    void anEntityThatLacksAParameterIsPassedOver() {
        world.spawn(new Heat(1));
        world.spawn(new Heat(1), new Label(7));
        assertThat(nextTick())
                .containsExactly("added 0 1.0", "added 1 1.0", new Label(7))
                .inOrder();
    }

    @Test
    void aSingletonCanBeObserved() {
        assertThat(nextTick()).isEmpty();
        world.setSingleton(new Score(1));
        assertThat(nextTick()).containsExactly(new Score(1));
        world.setSingleton(new Score(2));
        world.setSingleton(new Score(1));
        assertThat(nextTick()).isEmpty();
    }

    @Test
    void anEntityThatFailsAFilterIsPassedOver() {
        world.spawn(new Label(1));
        world.spawn(new Label(1), new Fuse(0), new Cooling());
        Entity entity = world.spawn(new Label(1), new Fuse(0));
        assertThat(nextTick()).containsExactly(entity);
    }

    @Test
    void aCallThatAnEarlierObserverMadeImpossibleIsCounted() {
        world.spawn(new Spark(), new Label(1));
        nextTick();
        assertThat(sim.report().dropped(Drop.NOT_OBSERVED)).isEqualTo(1);

        world.spawn(new Heat(1));
        nextTick();
        assertThat(sim.report().dropped()).isEqualTo(0);
    }
}
