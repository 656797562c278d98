package dev.mecs.behaviour.commands;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.commands.CommandsGame.Bag;
import dev.mecs.behaviour.commands.CommandsGame.Burning;
import dev.mecs.behaviour.commands.CommandsGame.Follows;
import dev.mecs.behaviour.commands.CommandsGame.Plan;
import dev.mecs.behaviour.commands.CommandsGame.Position;
import dev.mecs.behaviour.commands.CommandsGame.Shield;
import dev.mecs.behaviour.commands.CommandsGame.Teleport;
import dev.mecs.runtime.Commands;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    @RegisterExtension
    final Simulations games = new Simulations(CommandsGameRegistry.get());

    private Consumer<Commands> first = commands -> {};
    private Consumer<Commands> second = commands -> {};
    private final Simulation sim = games.start(builder -> builder.resource(
            Plan.class,
            new Plan(commands -> {}, commands -> first.accept(commands), commands -> second.accept(commands))));
    private final EntityLibrary world = sim.edit();
    private final Entity a = world.spawn(new Position(1, 2), new Shield(1));

    @Test
    void longRunsOfSpawnsKeepEachOnesValuesAndOrder() {
        List<List<Object>> wanted = new ArrayList<>();
        for (int i = 0; i < 3_000; i++) {
            Position position = new Position(i, -i);
            if (i % 700 == 0) {
                wanted.add(List.of(position));
            } else if (i / 1_000 == 1) {
                wanted.add(List.of(new Shield(i), position));
            } else {
                wanted.add(i % 900 < 3 ? List.of() : List.of(position, new Shield(i)));
            }
        }
        first = commands -> wanted.forEach(parts -> commands.spawn(parts.toArray()));

        sim.advance(2);

        List<Entity> made = world.with().subList(1, world.size());
        assertThat(made).hasSize(wanted.size());
        for (int i = 0; i < made.size(); i++) {
            List<Object> parts = new ArrayList<>();
            world.find(made.get(i), Position.class).ifPresent(parts::add);
            world.find(made.get(i), Shield.class).ifPresent(parts::add);
            assertThat(parts).containsExactlyElementsIn(wanted.get(i));
        }
    }

    @Test
    void aTypeGivenTwiceIsRefusedWhateverWasSpawnedBefore() {
        world.spawn(new Position(0, 0), new Shield(1));
        world.spawn(new Shield(1));

        assertThrows(IllegalArgumentException.class, () -> world.spawn(new Shield(1), new Shield(2)));
        assertThrows(IllegalArgumentException.class, () -> world.spawn(new Shield(1), new Shield(2)));
    }

    @Test
    void aRunOfMessagesInALargeWorldDropsOnlyThoseThatCannotBeDelivered() {
        List<Entity> crowd = world.spawnMany(40_000, new Position(0, 0)).subList(0, 200);
        world.destroy(crowd.get(70));
        world.remove(crowd.get(130), Position.class);
        first = commands -> crowd.forEach(entity -> commands.loopback(new Teleport(entity, entity.index())));

        sim.advance(2);

        assertThat(sim.report().dropped()).isEqualTo(2);
        for (Entity entity : crowd) {
            world.find(entity, Position.class)
                    .ifPresent(found -> assertThat(found.x()).isEqualTo(entity.index()));
        }
    }

    @Test
    void aKeptHandleStaysDeadWhenItsSlotIsReused() {
        Entity follower = world.spawn(new Follows(a));
        world.destroy(a);
        Entity b = world.spawn(new Position(7, 7));
        for (int tries = 0; b.index() != a.index() && tries < 10_000; tries++) {
            b = world.spawn(new Position(7, 7));
        }
        Entity kept = world.get(follower, Follows.class).leader();
        assertThat(b.index()).isEqualTo(kept.index());
        assertThat(b).isNotEqualTo(kept);
        assertThat(world.isAlive(kept)).isFalse();

        assertThat(world.set(kept, new Position(0, 0))).isFalse();
        assertThat(world.remove(kept, Position.class)).isFalse();
        assertThat(world.destroy(kept)).isFalse();
        sim.submit(new Teleport(kept, 99));
        first = commands -> commands.set(kept, new Position(5, 5));
        sim.advance(2);

        assertThat(world.get(b, Position.class)).isEqualTo(new Position(7, 7));
    }

    @Test
    void aSpawnQueuedAfterADestroyIsAnotherEntity() {
        first = commands -> {
            commands.destroy(a);
            commands.spawn(new Position(3, 4));
        };
        sim.advance(2);

        assertThat(world.with()).hasSize(1);
        Entity b = world.with().get(0);
        assertThat(b).isNotEqualTo(a);
        assertThat(world.get(b, Position.class)).isEqualTo(new Position(3, 4));
        assertThat(world.has(b, Shield.class)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void destroyAndSetInEitherOrderLeaveNothingBurning(boolean destroyFirst) {
        Consumer<Commands> destroy = commands -> commands.destroy(a);
        Consumer<Commands> ignite = commands -> commands.set(a, new Burning());
        first = destroyFirst ? destroy : ignite;
        second = destroyFirst ? ignite : destroy;
        sim.advance(2);

        assertThat(world.with(Burning.class)).isEmpty();
        assertThat(world.size()).isEqualTo(0);
        assertThat(sim.report().dropped()).isEqualTo(destroyFirst ? 1 : 0);
    }

    @Test
    void removeThenSetLeavesTheNewValue() {
        first = commands -> {
            commands.remove(a, Shield.class);
            commands.set(a, new Shield(9));
        };
        sim.advance(2);
        assertThat(world.find(a, Shield.class)).hasValue(new Shield(9));
    }

    @Test
    void setThenRemoveLeavesNothing() {
        first = commands -> {
            commands.set(a, new Shield(9));
            commands.remove(a, Shield.class);
        };
        sim.advance(2);
        assertThat(world.find(a, Shield.class)).isEmpty();
        assertThat(world.get(a, Position.class)).isEqualTo(new Position(1, 2));
    }

    @Test
    void aCommandWaitsForTheNextTick() {
        first = commands -> commands.set(a, new Shield(2));
        sim.tick();
        assertThat(world.get(a, Shield.class)).isEqualTo(new Shield(1));
        sim.tick();
        assertThat(world.get(a, Shield.class)).isEqualTo(new Shield(2));
    }

    @Test
    void everyKindOfCommandToADeadEntityIsDroppedAndCountedOnce() {
        first = commands -> {
            commands.set(a, new Burning());
            commands.remove(a, Shield.class);
            commands.destroy(a);
            commands.destroy(Entity.NONE);
        };
        sim.tick();
        world.destroy(a);
        sim.tick();
        assertThat(sim.report().dropped()).isEqualTo(4);
        sim.tick();
        assertThat(sim.report().dropped()).isEqualTo(0);
    }

    @Test
    void removingAnAbsentComponentIsNoDrop() {
        first = commands -> commands.remove(a, Burning.class);
        sim.advance(2);
        assertThat(sim.report().dropped()).isEqualTo(0);
        assertThat(world.remove(a, Burning.class)).isTrue();
    }

    @Test
    void commandsAndLoopbacksShareOneQueue() {
        first = commands -> {
            commands.loopback(new Teleport(a, 10));
            commands.set(a, new Position(20, 20));
        };
        second = commands -> commands.loopback(new Teleport(a, 30));
        sim.advance(2);
        assertThat(world.get(a, Position.class)).isEqualTo(new Position(30, 20));
    }

    @Test
    void aQueuedValueIsCopiedAtTheCall() {
        first = commands -> {
            int[] items = {1, 2};
            commands.set(a, new Bag(items));
            items[0] = 99;
        };
        sim.advance(2);
        assertThat(world.get(a, Bag.class).items()).isEqualTo(new int[] {1, 2});
    }

    @Test
    void aRefusedCommandQueuesNothingAndSparesItsNeighbours() {
        first = commands -> {
            commands.set(a, new Shield(5));
            List<Executable> refused = List.of(
                    () -> commands.spawn(new Position(0, 0), new Bag(new int[3])),
                    () -> commands.spawn(new Position(0, 0), new Position(1, 1)),
                    () -> commands.spawn(new Position(0, 0), "text"),
                    () -> commands.spawn(new Position(0, 0), null),
                    () -> commands.set(a, new Bag(null)),
                    () -> commands.set(a, new Teleport(a, 0)),
                    () -> commands.remove(a, String.class),
                    () -> commands.loopback(new Position(0, 0)),
                    () -> commands.loopback(new Teleport(null, 0)),
                    () -> commands.loopback(new Teleport(a, 8), 0),
                    () -> commands.send(new Position(0, 0)),
                    () -> commands.send(0, new Teleport(a, 8)),
                    () -> commands.send(65, new Teleport(a, 8)));
            refused.forEach(call -> assertThrows(IllegalArgumentException.class, call));
            commands.set(a, new Burning());
        };
        sim.tick();
        assertThat(sim.report().sent(Teleport.class)).isEmpty();
        sim.tick();

        assertThat(world.with()).containsExactly(a);
        assertThat(world.with(Burning.class)).containsExactly(a);
        assertThat(world.has(a, Bag.class)).isFalse();
        assertThat(world.get(a, Shield.class)).isEqualTo(new Shield(5));
        assertThat(world.get(a, Position.class)).isEqualTo(new Position(1, 2));
        assertThat(sim.report().dropped()).isEqualTo(0);
    }

    @Test
    void whatStartUpQueuesOrSendsGoesWithTheFirstTick() {
        Teleport news = new Teleport(Entity.NONE, 1);
        Consumer<Commands> atStartUp = commands -> {
            commands.spawn(new Burning());
            commands.send(news);
        };
        Simulation fresh = games.start(builder -> builder.resource(Plan.class, new Plan(atStartUp, first, second)));
        assertThat(fresh.entities().size()).isEqualTo(0);

        fresh.tick();
        assertThat(fresh.entities().with(Burning.class)).hasSize(1);
        assertThat(fresh.report().sent(Teleport.class)).containsExactly(news);
    }
}
