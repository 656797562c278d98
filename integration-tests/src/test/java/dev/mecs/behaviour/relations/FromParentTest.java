package dev.mecs.behaviour.relations;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.relations.RelationsGame.Colour;
import dev.mecs.behaviour.relations.RelationsGame.Global;
import dev.mecs.behaviour.relations.RelationsGame.Local;
import dev.mecs.behaviour.relations.RelationsGame.Tint;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FromParentTest {
    @RegisterExtension
    final Simulations games = new Simulations(RelationsGameRegistry.get());

    private final Simulation sim = games.start();
    private final EntityLibrary world = sim.edit();

    private Entity node(int x) {
        return world.spawn(new Local(x), new Global(0));
    }

    /** Checks the next tick, and then lets the systems fall asleep, so that the next edit has to wake them. */
    private void assertBecomes(Entity entity, Object component) {
        sim.tick();
        assertThat(world.get(entity, component.getClass())).isEqualTo(component);
        sim.advance(3);
        assertThat(sim.report().visited("RelationsGame.place") + sim.report().visited("RelationsGame.tint"))
                .isEqualTo(0);
    }

    @Test
    void parentsGoFirstEvenIfTheyWereMadeLast() {
        Entity leaf = node(1);
        Entity middle = node(10);
        Entity top = node(100);
        world.set(leaf, new ChildOf(middle));
        world.set(middle, new ChildOf(top));
        assertBecomes(leaf, new Global(111));

        world.set(top, new Local(200));
        assertBecomes(leaf, new Global(211));
    }

    @Test
    void aHierarchyCanBeTurnedUpsideDown() {
        Entity a = node(1);
        Entity b = node(10);
        Entity c = node(100);
        world.set(b, new ChildOf(a));
        world.set(c, new ChildOf(b));
        assertBecomes(c, new Global(111));

        world.set(c, new ChildOf(Entity.NONE));
        world.set(b, new ChildOf(c));
        world.set(a, new ChildOf(b));
        assertBecomes(a, new Global(111));
        assertThat(world.get(c, Global.class)).isEqualTo(new Global(100));
    }

    @Test
    void aParentThatTheSystemDoesNotVisitIsStillRead() {
        Entity anchor = world.spawn(new Global(50));
        Entity child = node(1);
        world.set(child, new ChildOf(anchor));
        assertBecomes(child, new Global(51));

        world.set(anchor, new Global(60));
        assertBecomes(child, new Global(61));
    }

    @Test
    void theReadFollowsTheParentsValueItsComponentsAndTheLink() {
        Entity child = world.spawn(new Tint(0));
        Entity parent = world.spawn();
        Entity other = world.spawn(new Colour(3));
        assertBecomes(child, new Tint(-1));
        world.set(child, new ChildOf(parent));
        assertBecomes(child, new Tint(-1));
        world.set(parent, new Colour(1));
        assertBecomes(child, new Tint(1));
        world.set(parent, new Colour(2));
        assertBecomes(child, new Tint(2));
        world.set(child, new ChildOf(other));
        assertBecomes(child, new Tint(3));
        world.remove(other, Colour.class);
        assertBecomes(child, new Tint(-1));
    }
}
