package dev.mecs.behaviour.library;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertRefused;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.library.LibraryGame.Frozen;
import dev.mecs.behaviour.library.LibraryGame.Movable;
import dev.mecs.behaviour.library.LibraryGame.Name;
import dev.mecs.behaviour.library.LibraryGame.Position;
import dev.mecs.behaviour.library.LibraryGame.Say;
import dev.mecs.behaviour.library.LibraryGame.Score;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;

class BadInputTest {
    private record Stranger(int x) {}

    private interface StrangerQuery {}

    @RegisterExtension
    final Simulations games = new Simulations(LibraryGameRegistry.get());

    private final Simulation sim = games.start();
    private final EntityLibrary world = sim.edit();
    private final Entity entity = world.spawn(new Position(1, 2), new Name("abc", new int[] {7}));

    private void assertIllegal(Executable call, String... words) {
        assertRefused(sim, IllegalArgumentException.class, call, words);
    }

    @Test
    void aDeadEntityIsNamed() {
        world.destroy(entity);
        assertRefused(
                sim, NoSuchElementException.class, () -> world.get(entity, Position.class), entity.toString(), "find");
    }

    @Test
    void aMissingComponentIsNamed() {
        assertRefused(
                sim,
                NoSuchElementException.class,
                () -> world.get(entity, Frozen.class),
                entity.toString(),
                "Frozen",
                "find");
    }

    @Test
    void aTypeOutsideTheGameIsNamedByEveryCall() {
        List<Executable> calls = List.of(
                () -> world.spawn(new Position(0, 0), new Stranger(1)),
                () -> world.spawnMany(3, new Stranger(1)),
                () -> world.set(entity, new Stranger(1)),
                () -> world.setSingleton(new Stranger(1)),
                () -> world.remove(entity, Stranger.class),
                () -> world.has(entity, Stranger.class),
                () -> world.get(entity, Stranger.class),
                () -> world.find(entity, Stranger.class),
                () -> world.singleton(Stranger.class),
                () -> world.with(Position.class, Stranger.class),
                () -> world.referrers(entity, Stranger.class),
                () -> world.query(StrangerQuery.class),
                () -> sim.submit(new Stranger(1)),
                () -> sim.report().sent(Stranger.class));
        calls.forEach(call -> assertIllegal(call, "Stranger", "LibraryGame", "include"));
    }

    @Test
    void aTypeOutsideTheGameIsRefusedEvenForADeadEntity() {
        assertIllegal(() -> world.set(Entity.NONE, new Stranger(1)), "Stranger");
        assertIllegal(() -> world.has(Entity.NONE, Stranger.class), "Stranger");
        assertIllegal(() -> world.remove(Entity.NONE, Stranger.class), "Stranger");
    }

    @Test
    void aTypeOfTheWrongKindIsNamed() {
        Score score = new Score(1, entity, "");
        assertIllegal(() -> world.spawn(score), "Score", "ingleton");
        assertIllegal(() -> world.set(entity, score), "Score", "ingleton");
        assertIllegal(() -> world.get(entity, Score.class), "Score", "ingleton");
        assertIllegal(() -> world.setSingleton(new Position(0, 0)), "Position", "ingleton");
        assertIllegal(() -> world.singleton(Position.class), "Position", "ingleton");
        assertIllegal(() -> world.spawn(new Say("")), "Say");
        assertIllegal(() -> sim.submit(new Position(0, 0)), "Position");
        assertIllegal(() -> world.referrers(entity, Position.class), "Position", "@Relation");
        assertIllegal(() -> world.query(Position.class), "Position", "@Query");
        assertIllegal(() -> world.query(Movable.class), "Movable", "PositionWriter", "readers");
    }

    @Test
    void aTypeGivenTwiceIsNamed() {
        assertIllegal(() -> world.spawn(new Position(0, 0), new Frozen(), new Position(1, 1)), "Position", "twice");
    }

    @Test
    void aNullFieldIsNamed() {
        assertIllegal(() -> world.set(entity, new Name(null, new int[0])), "Name.text", "null");
        assertIllegal(() -> world.set(entity, new Name("new", null)), "Name.marks", "null");
        assertIllegal(() -> world.setSingleton(new Score(5, null, "")), "Score.leader", "Entity.NONE");
        assertIllegal(() -> sim.submit(new Say(null)), "Say.text", "null");
    }

    @Test
    void aNullComponentOrMessageIsRefused() {
        assertIllegal(() -> world.spawn(new Position(0, 0), null), "null");
        assertIllegal(() -> world.set(entity, null), "null");
        assertIllegal(() -> world.setSingleton(null), "null");
        assertIllegal(() -> sim.submit(null), "null");
    }

    @Test
    void anOverlongValueNamesItsFieldAndLimit() {
        assertIllegal(() -> world.set(entity, new Name("abcde", new int[0])), "Name.text", "4", "5", "@Capacity");
        assertIllegal(() -> world.set(entity, new Name("new", new int[3])), "Name.marks", "2", "3", "@Capacity");
        assertIllegal(() -> world.spawn(new Frozen(), new Name("€€", new int[0])), "Name.text", "6", "UTF-8");
        assertIllegal(() -> world.spawnMany(9, new Name("abcde", new int[0])), "Name.text");
        assertIllegal(() -> world.setSingleton(new Score(5, entity, "abcde")), "Score.title");
    }

    @Test
    void halfASurrogatePairIsRefusedRatherThanMangled() {
        assertIllegal(() -> world.set(entity, new Name("a" + (char) 0xD83D, new int[0])), "Name.text", "surrogate");
    }

    @Test
    void aRefusedSpawnUsesUpNoHandle() {
        assertIllegal(() -> world.spawn(new Name("abcde", new int[0])));
        assertThat(world.spawn().toString()).isEqualTo("Entity[1v1]");
    }

    @Test
    void aRefusedMessageSparesItsNeighbours() {
        sim.submit(new Say("one"));
        assertIllegal(() -> sim.submit(new Say("three")), "Say.text", "@Capacity");
        sim.submit(new Say("two"));
        sim.tick();
        assertThat(sim.report().visited("LibraryGame.say")).isEqualTo(2);
        assertThat(world.singleton(Score.class).title()).isEqualTo("two");
    }

    @Test
    void aNumberOutOfRangeIsNamed() {
        assertIllegal(() -> world.spawnMany(-1, new Frozen()), "-1");
        assertIllegal(() -> sim.advance(-1), "-1");
        assertIllegal(() -> sim.submit(65, new Say("")), "65", "64");
        assertIllegal(() -> sim.submit(-1, new Say("")), "-1", "64");
        assertIllegal(() -> games.start(builder -> builder.threads(0)), "0", "256");
        assertIllegal(() -> games.start(builder -> builder.threads(257)), "257", "256");
        assertIllegal(() -> games.start(builder -> builder.memoryLimit(-1)), "-1");
    }

    @Test
    void anUnknownMethodIsNamed() {
        assertIllegal(() -> sim.report().visited("LibraryGame.shout"), "LibraryGame.shout");
        assertIllegal(() -> sim.report().skipped("LibraryGame.shout"), "LibraryGame.shout");
        assertIllegal(() -> games.only("LibraryGame.shout"), "LibraryGame.shout");
        assertIllegal(() -> LibraryGameRegistry.get().idOf("LibraryGame.shout"), "LibraryGame.shout");
    }
}
