package dev.mecs.behaviour.library;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.library.LibraryGame.Frozen;
import dev.mecs.behaviour.library.LibraryGame.Name;
import dev.mecs.behaviour.library.LibraryGame.Position;
import dev.mecs.behaviour.library.LibraryGame.Score;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntityLibraryTest {
    @RegisterExtension
    final Simulations games = new Simulations(LibraryGameRegistry.get());

    private final Simulation sim = games.start();
    private final EntityLibrary world = sim.edit();

    @Test
    void anEditAppliesAtOnce() {
        Entities entities = sim.entities();
        Entity entity = world.spawn(new Position(1, 2));
        assertThat(entities.size()).isEqualTo(1);
        assertThat(entities.has(entity, Frozen.class)).isFalse();

        assertThat(world.set(entity, new Frozen())).isTrue();
        assertThat(entities.get(entity, Frozen.class)).isEqualTo(new Frozen());
        assertThat(entities.get(entity, Position.class)).isEqualTo(new Position(1, 2));

        assertThat(world.set(entity, new Position(3, 4))).isTrue();
        assertThat(entities.find(entity, Position.class)).hasValue(new Position(3, 4));

        assertThat(world.remove(entity, Position.class)).isTrue();
        assertThat(entities.find(entity, Position.class)).isEmpty();

        assertThat(world.destroy(entity)).isTrue();
        assertThat(entities.isAlive(entity)).isFalse();
        assertThat(entities.has(entity, Frozen.class)).isFalse();
        assertThat(entities.find(entity, Frozen.class)).isEmpty();
        assertThat(entities.size()).isEqualTo(0);
    }

    @Test
    void theReadOnlySideCannotBeCastToTheLibrary() {
        assertThat(sim.entities()).isNotInstanceOf(EntityLibrary.class);
    }

    @Test
    void anEntityMayHaveNoComponents() {
        Entity bare = world.spawn();
        Entity stripped = world.spawn(new Frozen());
        world.remove(stripped, Frozen.class);
        assertThat(world.with()).containsExactly(bare, stripped).inOrder();
    }

    @Test
    void handlesStartAtIndexZeroAndGenerationOne() {
        Entity entity = world.spawn();
        assertThat(entity.toString()).isEqualTo("Entity[0v1]");
        assertThat(entity.isNone()).isFalse();
        assertThat(Entity.fromBits(entity.toBits())).isEqualTo(entity);
        assertThat(world.isAlive(Entity.NONE)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            longs = {
                0,
                1,
                -1,
                0x1_FFFF_FFFFL,
                0x1_7FFF_FFFFL,
                0x1_0000_0002L,
                0x2_0000_0000L,
                0x1_0000_0001L,
                0x2_0000_0001L,
                0xFFFF_FFFF_0000_0001L,
                0xFFFF_FFFE_0000_0001L,
                0x8000_0001_0000_0001L
            })
    void aMadeUpHandleIsDead(long bits) {
        world.spawn(new Position(1, 2));
        world.destroy(world.spawn(new Position(3, 4)));
        long checksum = sim.checksum();
        Entity madeUp = Entity.fromBits(bits);

        assertThat(world.isAlive(madeUp)).isFalse();
        assertThat(world.find(madeUp, Position.class)).isEmpty();
        assertThat(world.children(madeUp)).isEmpty();
        assertThat(world.set(madeUp, new Frozen())).isFalse();
        assertThat(world.remove(madeUp, Position.class)).isFalse();
        assertThat(world.destroy(madeUp)).isFalse();
        assertThat(sim.checksum()).isEqualTo(checksum);
    }

    @Test
    void withListsByIndexAcrossTables() {
        Entity a = world.spawn(new Position(0, 0), new Frozen());
        Entity b = world.spawn(new Position(0, 0));
        Entity c = world.spawn(new Frozen(), new Position(0, 0));
        Entity d = world.spawn(new Frozen());

        assertThat(world.with()).containsExactly(a, b, c, d).inOrder();
        assertThat(world.with(Position.class)).containsExactly(a, b, c).inOrder();
        assertThat(world.with(Frozen.class, Position.class))
                .containsExactly(a, c)
                .inOrder();
    }

    @Test
    void spawnManyGivesEqualEntitiesInOrder() {
        List<Entity> crowd = world.spawnMany(1_300, new Position(5, 6), new Frozen());
        assertThat(crowd).hasSize(1_300);
        assertThat(crowd).isEqualTo(world.with(Position.class, Frozen.class));
        crowd.forEach(entity -> assertThat(world.get(entity, Position.class)).isEqualTo(new Position(5, 6)));
        assertThat(world.spawnMany(0, new Frozen())).isEmpty();
    }

    @Test
    void spawnManyIsTheSameAsManySpawns() {
        Simulation other = games.start();
        for (Simulation each : List.of(sim, other)) {
            each.edit().spawnMany(5).subList(1, 4).forEach(each.edit()::destroy);
        }
        List<Entity> oneByOne = Stream.generate(() -> other.edit().spawn(new Position(5, 6)))
                .limit(600)
                .toList();

        assertThat(world.spawnMany(600, new Position(5, 6))).isEqualTo(oneByOne);
        assertThat(sim.checksum()).isEqualTo(other.checksum());
    }

    @Test
    void valuesFollowTheirEntitiesWhileOthersLeaveTheTable() {
        List<Entity> crowd = IntStream.range(0, 1_500)
                .mapToObj(i -> world.spawn(new Position(i, -i)))
                .toList();
        for (int i = 0; i < crowd.size(); i += 3) {
            world.destroy(crowd.get(i));
            world.set(crowd.get(i + 1), new Frozen());
        }
        for (int i = 0; i < crowd.size(); i++) {
            assertThat(world.find(crowd.get(i), Position.class).orElse(null))
                    .isEqualTo(i % 3 == 0 ? null : new Position(i, -i));
        }
    }

    @Test
    void aSingletonStartsZeroedAndIsNoEntity() {
        assertThat(world.singleton(Score.class)).isEqualTo(new Score(0, Entity.NONE, ""));
        world.setSingleton(new Score(3, Entity.NONE, "best"));
        assertThat(world.singleton(Score.class)).isEqualTo(new Score(3, Entity.NONE, "best"));
        assertThat(world.size()).isEqualTo(0);
    }

    @Test
    void recordsGoInAndComeOutAsCopies() {
        int[] marks = {1, 2};
        Entity entity = world.spawn(new Name("a", marks));
        marks[0] = 9;
        world.get(entity, Name.class).marks()[1] = 9;
        assertThat(world.get(entity, Name.class).marks()).isEqualTo(new int[] {1, 2});
    }
}
