package dev.mecs.behaviour.relations;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertRefused;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.relations.RelationsGame.Adopt;
import dev.mecs.behaviour.relations.RelationsGame.Aims;
import dev.mecs.behaviour.relations.RelationsGame.Bear;
import dev.mecs.behaviour.relations.RelationsGame.Bound;
import dev.mecs.behaviour.relations.RelationsGame.Global;
import dev.mecs.behaviour.relations.RelationsGame.Local;
import dev.mecs.behaviour.relations.RelationsGame.Remembers;
import dev.mecs.behaviour.relations.RelationsGame.Rope;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RelationsTest {
    @RegisterExtension
    final Simulations games = new Simulations(RelationsGameRegistry.get());

    private final Simulation sim = games.start();
    private final EntityLibrary world = sim.edit();
    private final Entity root = world.spawn();

    @Test
    void destroyingTheMiddleOfAFamilyTakesTheChildAndSparesTheGrandparent() {
        Entity parent = world.spawn(new ChildOf(root));
        Entity child = world.spawn(new ChildOf(parent));
        world.destroy(parent);

        assertThat(world.children(root)).isEmpty();
        assertThat(world.isAlive(child)).isFalse();
        assertThat(world.with()).containsExactly(root);
    }

    @Test
    void onDestroyKeepsRemovesOrDestroys() {
        Entity keeper = world.spawn(new Remembers(root));
        Entity aimer = world.spawn(new Aims(root, 0), new Local(4));
        world.spawn(new Bound(root));
        world.destroy(root);

        assertThat(world.with()).containsExactly(keeper, aimer);
        assertThat(world.get(keeper, Remembers.class)).isEqualTo(new Remembers(root));
        assertThat(world.has(aimer, Aims.class)).isFalse();
        assertThat(world.get(aimer, Local.class)).isEqualTo(new Local(4));
        assertThat(world.referrers(root, Remembers.class)).isEmpty();
    }

    @Test
    void aKeptLinkDoesNotPassToTheSlotsNextEntity() {
        Entity keeper = world.spawn(new Remembers(root));
        world.destroy(root);
        Entity successor = world.spawn();
        Entity admirer = world.spawn(new Remembers(successor));
        assertThat(successor.index()).isEqualTo(root.index());
        assertThat(world.referrers(successor, Remembers.class)).containsExactly(admirer);

        world.destroy(keeper);
        assertThat(world.referrers(successor, Remembers.class)).containsExactly(admirer);
    }

    @Test
    void childrenGoByIndexWhateverTheOrderOfAdoption() {
        List<Entity> children = world.spawnMany(5);
        IntStream.of(3, 0, 4, 1, 2).forEach(i -> world.set(children.get(i), new ChildOf(root)));
        assertThat(world.children(root)).isEqualTo(children);
        assertThat(world.referrers(root, ChildOf.class)).isEqualTo(children);
    }

    @Test
    void theOrderOfAdoptionDoesNotDecideWhichHandlesComeNext() {
        List<List<Entity>> next = new ArrayList<>();
        for (List<Integer> order : List.of(List.of(1, 2, 3, 4), List.of(3, 1, 4, 2))) {
            EntityLibrary library = games.start().edit();
            List<Entity> family = library.spawnMany(5);
            order.forEach(i -> library.set(family.get(i), new ChildOf(family.get(0))));
            library.destroy(family.get(0));
            next.add(library.spawnMany(5));
        }
        assertThat(next.get(0)).isEqualTo(next.get(1));
    }

    @Test
    void theReverseIndexFollowsEveryChange() {
        Entity other = world.spawn();
        List<Entity> aimers = world.spawnMany(5, new Aims(root, 3));
        world.set(aimers.get(0), new Aims(other, 0));
        world.set(aimers.get(1), new Aims(Entity.NONE, 0));
        world.remove(aimers.get(2), Aims.class);
        world.destroy(aimers.get(3));
        world.set(aimers.get(4), new Local(0));
        sim.tick();

        assertThat(world.referrers(root, Aims.class)).containsExactly(aimers.get(4));
        assertThat(world.get(aimers.get(4), Aims.class)).isEqualTo(new Aims(root, 2));
        world.destroy(root);
        assertThat(world.with(Aims.class)).containsExactly(aimers.get(0), aimers.get(1));
        assertThat(world.referrers(other, Aims.class)).containsExactly(aimers.get(0));
    }

    @Test
    void eachLinkOfAComponentHasItsOwnRule() {
        Entity end = world.spawn();
        Entity loosened = world.spawn(new Rope(root, end));
        Entity doomed = world.spawn(new Rope(end, root));
        Entity loop = world.spawn(new Rope(root, root));
        assertThat(world.referrers(root, Rope.class))
                .containsExactly(loosened, doomed, loop)
                .inOrder();

        world.destroy(root);
        assertThat(world.with()).containsExactly(end, loosened);
        assertThat(world.referrers(end, Rope.class)).isEmpty();
    }

    @Test
    void aLinkToADeadEntityIsRefused() {
        Entity dead = world.spawn();
        Entity aimer = world.spawn(new Aims(root, 1));
        world.destroy(dead);
        long checksum = sim.checksum();

        assertThat(world.set(aimer, new Aims(dead, 2))).isFalse();
        assertThat(world.set(aimer, new Rope(root, dead))).isFalse();
        assertThat(sim.checksum()).isEqualTo(checksum);
        assertThat(world.referrers(root, Aims.class)).containsExactly(aimer);
        assertThat(world.referrers(root, Rope.class)).isEmpty();
        assertRefused(
                sim, IllegalArgumentException.class, () -> world.spawn(new ChildOf(dead)), "ChildOf", dead.toString());
        assertRefused(sim, IllegalArgumentException.class, () -> world.spawnMany(2, new ChildOf(dead)), "ChildOf");
    }

    @Test
    void anEntityCannotBecomeItsOwnAncestor() {
        Entity child = world.spawn(new ChildOf(root));
        Entity grandchild = world.spawn(new ChildOf(child));
        long checksum = sim.checksum();

        for (Entity parent : List.of(root, child, grandchild)) {
            assertThat(world.set(root, new ChildOf(parent))).isFalse();
        }
        assertThat(sim.checksum()).isEqualTo(checksum);
        assertThat(world.set(grandchild, new ChildOf(root))).isTrue();
    }

    @Test
    void aCommandWithARefusedLinkIsDroppedAndCounted() {
        Entity child = world.spawn(new ChildOf(root));
        Entity dying = world.spawn();
        List.of(new Adopt(root, child), new Adopt(child, dying), new Bear(dying))
                .forEach(sim::submit);
        sim.tick();
        world.destroy(dying);
        long checksum = sim.checksum();
        sim.tick();

        assertThat(sim.report().dropped()).isEqualTo(3);
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void otherRelationsMayFormCyclesWhichACascadeEnds() {
        Entity second = world.spawn(new Bound(root));
        Entity third = world.spawn(new Bound(second), new ChildOf(root), new Aims(second, 0));
        assertThat(world.set(root, new Bound(third))).isTrue();
        assertThat(world.set(root, new Aims(root, 0))).isTrue();

        assertThat(world.destroy(second)).isTrue();
        assertThat(world.size()).isEqualTo(0);
    }

    @Test
    void aChainOfAHundredThousandIsPlacedCheckedAndDestroyed() {
        Entity leaf = root;
        for (int depth = 0; depth < 100_000; depth++) {
            leaf = world.spawn(new ChildOf(leaf), new Local(1), new Global(0));
        }
        sim.tick();
        assertThat(world.get(leaf, Global.class)).isEqualTo(new Global(100_000));
        assertThat(world.set(root, new ChildOf(leaf))).isFalse();

        world.destroy(root);
        assertThat(world.size()).isEqualTo(0);
    }

    /** A check that walked to the root for each link would take minutes. */
    @Test
    void aDeepTreeGrowsByWholeBranchesAndStillRefusesACycle() {
        Entity tip = root;
        for (int depth = 0; depth < 100_000; depth++) {
            Entity branch = world.spawn();
            world.spawn(new ChildOf(branch));
            assertThat(world.set(branch, new ChildOf(tip))).isTrue();
            tip = branch;
        }
        for (Entity child : world.with(ChildOf.class)) {
            assertThat(world.set(child, world.get(child, ChildOf.class))).isTrue();
        }

        assertThat(world.set(root, new ChildOf(tip))).isFalse();
    }
}
