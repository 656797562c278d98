package dev.mecs.behaviour.checksums;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.checksums.ChecksumsGame.Blue;
import dev.mecs.behaviour.checksums.ChecksumsGame.Name;
import dev.mecs.behaviour.checksums.ChecksumsGame.Position;
import dev.mecs.behaviour.checksums.ChecksumsGame.Red;
import dev.mecs.behaviour.checksums.ChecksumsGame.Score;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.UniqueID;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChecksumsTest {
    @RegisterExtension
    final Simulations games = new Simulations(ChecksumsGameRegistry.get());

    private long checksumOf(Consumer<EntityLibrary> edits) {
        Simulation sim = games.start();
        edits.accept(sim.edit());
        return sim.checksum();
    }

    private long checksumOfOne(Object... components) {
        return checksumOf(world -> world.spawn(components));
    }

    @Test
    void everyEditShowsAtOnceAndUndoingItBringsTheChecksumBack() {
        Simulation sim = games.start();
        EntityLibrary world = sim.edit();
        Entity entity = world.spawnMany(1_300, new Position(1, 2)).get(600);
        sim.tick();
        List<Long> checksums = new ArrayList<>(List.of(sim.checksum()));
        List<Runnable> edits = List.of(
                () -> world.set(entity, new Position(1, 3)),
                () -> world.set(entity, new Position(1, 4)),
                () -> world.set(entity, new Red()),
                () -> world.setSingleton(new Score(1)),
                () -> world.remove(entity, Position.class),
                () -> world.remove(entity, Red.class),
                () -> world.spawn(),
                () -> world.destroy(world.with().get(1_300)));
        for (Runnable edit : edits) {
            edit.run();
            assertThat(sim.checksum()).isNotEqualTo(checksums.get(checksums.size() - 1));
            checksums.add(sim.checksum());
        }
        world.set(entity, new Position(1, 2));
        world.setSingleton(new Score(0));
        assertThat(sim.checksum()).isEqualTo(checksums.get(0));
    }

    @Test
    void aSystemsWriteShowsAndAnIdleTickDoesNot() {
        Simulation sim = games.start();
        Entity entity = sim.edit().spawn(new Position(1, 2));
        long idle = sim.checksum();
        sim.advance(3);
        assertThat(sim.checksum()).isEqualTo(idle);

        sim.edit().set(entity, new Blue());
        sim.checksum();
        sim.tick();
        assertThat(sim.checksum()).isEqualTo(checksumOfOne(sim.entities().get(entity, Position.class), new Blue()));
    }

    @Test
    void theOrderOfRowsAndTablesDoesNotCount() {
        long plain =
                checksumOf(world -> IntStream.range(0, 600).forEach(i -> world.spawn(new Position(i, 0), new Red())));
        long backwards = checksumOf(world -> {
            List<Entity> entities = world.spawnMany(600, new Blue(), new Red());
            for (int i = 599; i >= 0; i--) {
                world.set(entities.get(i), new Position(i, 0));
                world.remove(entities.get(i), Blue.class);
            }
        });
        assertThat(backwards).isEqualTo(plain);
    }

    @Test
    void worldsThatDifferSlightlyHaveDifferentChecksums() {
        assertThat(List.of(
                        checksumOf(world -> {}),
                        checksumOfOne(),
                        checksumOfOne(new Red()),
                        checksumOfOne(new Blue()),
                        checksumOfOne(new Position(0, 0)),
                        checksumOfOne(new Position(-0f, 0)),
                        checksumOfOne(new Name("", new short[0])),
                        checksumOfOne(new Name("\0", new short[0])),
                        checksumOfOne(new Name("", new short[1])),
                        checksumOfOne(new Name("", new short[] {1, 2})),
                        checksumOfOne(new Name("", new short[] {2, 1})),
                        checksumOf(world -> List.of(1, 2).forEach(x -> world.spawn(new Position(x, 0)))),
                        checksumOf(world -> List.of(2, 1).forEach(x -> world.spawn(new Position(x, 0)))),
                        checksumOf(world -> {
                            world.destroy(world.spawn());
                            world.spawn();
                        })))
                .containsNoDuplicates();
    }

    @Test
    void allNaNsAreOneValue() {
        Position odd = new Position(Float.intBitsToFloat(0xFFC0_0123), Double.longBitsToDouble(0xFFF8_0000_0000_0123L));
        assertThat(checksumOfOne(odd)).isEqualTo(checksumOfOne(new Position(Float.NaN, Double.NaN)));
    }

    @Test
    void aGivenIdReplacesTheDerivedOne() {
        assertThat(ChecksumsGameRegistry.get().idOf(Position.class)).isEqualTo(new UniqueID(0, 10));
    }

    /** Peers on different releases compare checksums, so this value must never change. */
    @Test
    void theAlgorithmIsPinned() {
        long checksum = checksumOf(world -> {
            world.spawn(new Position(1.5f, -2.25), new Red());
            world.spawn(new Name("é!", new short[] {-1, 7}));
            world.setSingleton(new Score(42));
        });
        assertThat(checksum).isEqualTo(0x0757_942C_7B53_F742L);
    }
}
