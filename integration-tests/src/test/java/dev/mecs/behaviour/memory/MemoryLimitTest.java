package dev.mecs.behaviour.memory;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.library.LibraryGameRegistry;
import dev.mecs.behaviour.memory.MemoryGame.Aims;
import dev.mecs.behaviour.memory.MemoryGame.Breeds;
import dev.mecs.behaviour.memory.MemoryGame.Cargo;
import dev.mecs.behaviour.memory.MemoryGame.Flood;
import dev.mecs.behaviour.memory.MemoryGame.Position;
import dev.mecs.behaviour.memory.MemoryGame.Velocity;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.TickException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryLimitTest {
    private static final int LIMIT = 200_000;
    private static final String[] WORDS = {String.valueOf(LIMIT), "memoryLimit"};
    private static final Position ORIGIN = new Position(0, 0);

    @RegisterExtension
    final Simulations games = new Simulations(MemoryGameRegistry.get());

    private final Simulation sim = games.start(builder -> builder.memoryLimit(LIMIT));
    private final EntityLibrary world = sim.edit();

    private void fill() {
        assertThrows(
                IllegalStateException.class, () -> IntStream.range(0, LIMIT).forEach(i -> world.spawn(ORIGIN)));
    }

    @Test
    void aSpawnPastTheLimitIsRefusedAndTheGameGoesOn() {
        fill();
        assertThat(world.size()).isIn(Range.closed(LIMIT / 100, LIMIT / 8));
        assertRefused(sim, IllegalStateException.class, () -> world.spawn(ORIGIN), WORDS);

        sim.tick();
        world.destroy(world.with().get(0));
        assertThat(world.isAlive(world.spawn(ORIGIN))).isTrue();
    }

    @Test
    void memoryGivenUpByOneKindOfEntityServesAnother() {
        fill();
        int count = world.size();
        world.with().forEach(world::destroy);
        assertThat(world.spawnMany(count / 2, new Velocity(0, 0))).hasSize(count / 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {LIMIT, 1_000_000_000})
    void spawnManyMakesAllOrNone(int count) {
        world.spawn(ORIGIN);
        assertRefused(sim, IllegalStateException.class, () -> world.spawnMany(count, ORIGIN), WORDS);
        assertThat(world.spawnMany(1_000, ORIGIN).get(0).toString()).isEqualTo("Entity[1v1]");
    }

    @Test
    void aMoveThatFindsNoRoomLeavesTheEntityAsItWas() {
        Entity entity = world.spawn(ORIGIN, new Velocity(1, 2));
        fill();
        assertRefused(sim, IllegalStateException.class, () -> world.set(entity, new Cargo(new long[60])), WORDS);
        assertRefused(sim, IllegalStateException.class, () -> world.remove(entity, Velocity.class), WORDS);
        assertThat(world.get(entity, Velocity.class)).isEqualTo(new Velocity(1, 2));
    }

    @Test
    void theLimitInsideAnInterpreterFailsTheTick() {
        sim.submit(new Flood(LIMIT));
        assertRefused(sim, TickException.class, sim::tick, "MemoryGame.flood", "memoryLimit");
    }

    @Test
    void theLimitWhileApplyingCommandsFailsTheTick() {
        world.spawn(new Breeds());
        TickException failure = assertThrows(TickException.class, () -> sim.advance(20));
        assertThat(failure.method()).isEqualTo("Commands");
        assertNames(failure, WORDS);
        assertThat(world.with()).hasSize(world.size());
    }

    @Test
    void closingOneGameLeavesAnotherAsIfAlone() {
        Simulation alone = games.start();
        alone.edit().spawnMany(2_000, ORIGIN, new Velocity(1, 2));
        alone.advance(20);

        Simulation accompanied = games.start();
        try (Simulation other = Simulation.builder(LibraryGameRegistry.get()).build()) {
            for (int i = 0; i < 2_000; i++) {
                other.edit().spawn(new Owner(i));
                accompanied.edit().spawn(ORIGIN, new Velocity(1, 2));
            }
            other.advance(10);
            accompanied.advance(10);
        }
        accompanied.advance(10);
        assertThat(accompanied.checksum()).isEqualTo(alone.checksum());
    }

    @Test
    void aCascadeThatMovesItsHoldersIsFinishedEvenAtTheLimit() {
        Entity target = world.spawn();
        Entity child = world.spawn(new ChildOf(target));
        List<Entity> aimers = world.spawnMany(20, new Aims(target), new Cargo(new long[60]));
        fill();

        assertThat(world.destroy(target)).isTrue();
        assertThat(world.isAlive(child)).isFalse();
        assertThat(world.with(Aims.class)).isEmpty();
        assertThat(world.with(Cargo.class)).isEqualTo(aimers);
    }
}
