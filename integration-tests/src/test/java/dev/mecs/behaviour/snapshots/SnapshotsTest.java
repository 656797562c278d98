package dev.mecs.behaviour.snapshots;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static dev.mecs.behaviour.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.drift.DriftGame;
import dev.mecs.behaviour.drift.DriftGame.Body;
import dev.mecs.behaviour.drift.DriftGame.Fuse;
import dev.mecs.behaviour.drift.DriftGame.Position;
import dev.mecs.behaviour.drift.DriftGame.Push;
import dev.mecs.behaviour.drift.DriftGame.Quirk;
import dev.mecs.behaviour.drift.DriftGame.Velocity;
import dev.mecs.behaviour.drift.DriftGame.Wind;
import dev.mecs.behaviour.drift.DriftGameRegistry;
import dev.mecs.behaviour.drift.PositionReader;
import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame.Cry;
import dev.mecs.behaviour.market.MarketGame.Purse;
import dev.mecs.behaviour.market.MarketGameRegistry;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityQuery;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotsTest {
    @RegisterExtension
    final Simulations drifts = new Simulations(DriftGameRegistry.get());

    @RegisterExtension
    final Simulations markets = new Simulations(MarketGameRegistry.get());

    @TempDir
    Path folder;

    private Simulation drift() {
        return drift(builder -> builder);
    }

    private Simulation drift(UnaryOperator<Simulation.Builder> options) {
        return drifts.start(builder -> options.apply(builder.resource(Quirk.class, Quirk.NONE)));
    }

    private byte[] bytesOf(Snapshot snapshot) throws IOException {
        Path file = folder.resolve("bytes");
        snapshot.writeTo(file);
        return Files.readAllBytes(file);
    }

    @Test
    void aRestoredSimulationContinuesAsTheOriginalDid() throws IOException {
        try (Simulation original = Market.busy()) {
            Snapshot snapshot = original.snapshot();
            long checksum = original.checksum();
            List<Long> future = Market.play(original, 30);
            snapshot.writeTo(folder.resolve("save"));

            for (Snapshot source : List.of(
                    snapshot,
                    Snapshot.read(folder.resolve("save")),
                    SnapshotEditor.of(snapshot).toSnapshot())) {
                for (Simulation sim : List.of(original, markets.start(builder -> builder.seed(99)))) {
                    sim.restore(source);
                    assertThat(sim.tickNumber()).isEqualTo(6);
                    assertThat(sim.checksum()).isEqualTo(checksum);
                    assertThat(bytesOf(sim.snapshot())).isEqualTo(bytesOf(snapshot));
                    assertThat(Market.play(sim, 30)).isEqualTo(future);
                }
            }
        }
    }

    @Test
    void takingSnapshotsChangesNothing() {
        try (Simulation watched = Market.busy();
                Simulation alone = Market.busy()) {
            for (int tick = 0; tick < 20; tick++) {
                assertThat(watched.snapshot().tickNumber()).isEqualTo(6 + tick);
                assertThat(Market.play(watched, 1)).isEqualTo(Market.play(alone, 1));
            }
        }
    }

    @Test
    void whatStartUpSentLeavesWithTheFirstTickOnly() {
        Simulation sim = markets.start();
        Snapshot fresh = sim.snapshot();
        sim.tick();
        Snapshot later = sim.snapshot();
        sim.restore(fresh);
        sim.tick();
        assertThat(sim.report().sent(Cry.class)).containsExactly(new Cry("open"));

        Simulation other = markets.start();
        other.restore(later);
        other.tick();
        assertThat(other.report().sent(Cry.class)).isEmpty();
    }

    @Test
    void waitingInputIsReplacedByTheSnapshots() {
        Simulation sim = drift();
        Entity entity = DriftGame.populate(sim, 1).get(0);
        sim.submit(new Push(entity, 10));
        Snapshot snapshot = sim.snapshot();
        sim.submit(new Push(entity, 100));
        sim.restore(snapshot);
        sim.tick();
        assertThat(sim.entities().get(entity, Velocity.class)).isEqualTo(new Velocity(11, 2));
    }

    @Test
    void anEmptyTableKeepsItsPlaceInTheOrder() {
        Simulation original = drift();
        original.edit().destroy(original.edit().spawn(new Position(0, 0), new Fuse(9)));
        Entity second = original.edit().spawn(new Position(0, 0));
        Simulation other = drift();
        other.edit().spawn(new Position(0, 0));
        other.restore(original.snapshot());
        Entity first = other.edit().spawn(new Position(0, 0), new Fuse(9));

        List<Entity> visited = new ArrayList<>();
        other.entities().query(Body.class).forEach(body -> visited.add(body.entity()));
        assertThat(visited).containsExactly(first, second).inOrder();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aRestoreRevivesASimulationThatThrew(int threads) {
        Simulation sim = drift(builder -> Simulations.splitting(builder, threads, drifts.pool(3)));
        Simulation untouched = drift();
        List<Entity> entities = sim.edit().spawnMany(3000, new Position(0, 0), new Velocity(1, 2), new Fuse(-1));
        untouched.edit().spawnMany(3000, new Position(0, 0), new Velocity(1, 2), new Fuse(-1));
        sim.advance(2);
        Snapshot safe = sim.snapshot();
        sim.edit().set(entities.get(2000), new Fuse(2));
        assertThat(sim.checksum()).isNotEqualTo(0);
        assertThrows(TickException.class, () -> sim.advance(5));
        assertNames(assertThrows(IllegalStateException.class, sim::snapshot), "Restore a snapshot");

        sim.restore(safe);
        sim.advance(5);
        untouched.advance(7);
        assertThat(sim.checksum()).isEqualTo(untouched.checksum());
        assertThat(sim.report().visited("DriftGame.burn")).isEqualTo(3000);
    }

    @Test
    void whatTheHostKeptShowsTheRestoredState() {
        Simulation sim = drift();
        Snapshot empty = sim.snapshot();
        Entity early = sim.edit().spawn(new Position(3, 4));
        Snapshot small = sim.snapshot();
        Entity late = DriftGame.populate(sim, 2000).get(1999);
        sim.edit().set(early, new Velocity(1, 1));
        sim.tick();
        Entities entities = sim.entities();
        EntityQuery<Body> bodies = entities.query(Body.class);
        PositionReader ofEarly = bodies.findOrNull(early).position();
        PositionReader ofLate = bodies.findOrNull(late).position();
        Iterator<Body> halfway = bodies.iterator();
        halfway.next();

        sim.restore(small);
        assertThat(entities.with()).containsExactly(early);
        assertThat(bodies.count()).isEqualTo(1);
        assertThat(ofEarly.x()).isEqualTo(3);
        assertThrows(IllegalStateException.class, ofLate::x);
        halfway.forEachRemaining(body -> assertThat(body.entity()).isEqualTo(early));

        sim.restore(empty);
        assertThat(bodies).isEmpty();
        assertThrows(IllegalStateException.class, ofEarly::x);
    }

    @Test
    void aRefusedRestoreChangesNothing() throws IOException {
        Simulation large = drift();
        DriftGame.populate(large, 20_000);
        Simulation otherLevel = drift(builder -> builder.resource(Quirk.class, Quirk.NONE, "caves"));
        Simulation sim = drift(builder -> builder.memoryLimit(100_000).resource(Quirk.class, Quirk.NONE, "hills"));
        sim.submit(new Push(DriftGame.populate(sim, 5).get(0), 1));
        sim.edit().setSingleton(new Wind(2));
        byte[] before = bytesOf(sim.snapshot());

        assertRefused(sim, IllegalStateException.class, () -> sim.restore(large.snapshot()), "memoryLimit");
        assertRefused(
                sim, MigrationException.class, () -> sim.restore(otherLevel.snapshot()), "Quirk", "caves", "hills");
        assertRefused(
                sim, MigrationException.class, () -> sim.restore(markets.start().snapshot()), "Purse is gone");
        assertRefused(sim, IllegalArgumentException.class, () -> sim.restore(null), "no snapshot");
        assertRefused(sim, IllegalArgumentException.class, () -> sim.restore(sim.snapshot(), null), "no migration");
        assertThat(bytesOf(sim.snapshot())).isEqualTo(before);
    }

    @Test
    void restoringBackAndForthLeaksNoMemory() {
        Simulation sim = drift(builder -> builder.memoryLimit(250_000));
        Snapshot empty = sim.snapshot();
        DriftGame.populate(sim, 10_000);
        Snapshot moving = sim.snapshot();
        sim.restore(empty);
        sim.edit().spawnMany(10_000, new Position(1, 1), new Fuse(1));
        Snapshot resting = sim.snapshot();
        for (int i = 0; i < 20; i++) {
            sim.restore(i % 2 == 0 ? moving : resting);
        }
        assertThat(sim.edit().spawnMany(1000, new Position(1, 1))).hasSize(1000);
    }

    @Test
    void aSnapshotOutlivesItsSimulation() {
        Snapshot snapshot;
        List<Entity> customers;
        try (Simulation gone = Market.busy()) {
            snapshot = gone.snapshot();
            customers = gone.entities().with(Purse.class);
        }
        Simulation sim = markets.start();
        sim.restore(snapshot);
        assertThat(sim.entities().with(Purse.class)).isEqualTo(customers);
        sim.close();
        assertNames(assertThrows(IllegalStateException.class, () -> sim.restore(snapshot)), "closed");
    }

    @Test
    void everyNaNIsSavedAsTheSameOne() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (int bits : new int[] {0x7FC00000, 0xFFC00123}) {
            Simulation sim = drift();
            DriftGame.populate(sim, 515);
            sim.edit().setSingleton(new Wind(Float.NEGATIVE_INFINITY));
            // Adding the infinities makes the processor's own NaN.
            sim.edit()
                    .spawn(
                            new Position(0, Float.intBitsToFloat(bits)),
                            new Velocity(bits < 0 ? Float.POSITIVE_INFINITY : Float.NaN, 0));
            sim.tick();
            files.add(bytesOf(sim.snapshot()));
        }
        assertThat(files.get(1)).isEqualTo(files.get(0));
    }
}
