package dev.mecs.behaviour.checkpoints;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.checkpoints.HarbourGame.Cargo;
import dev.mecs.behaviour.checkpoints.HarbourGame.Horn;
import dev.mecs.behaviour.checkpoints.HarbourGame.Leak;
import dev.mecs.behaviour.checkpoints.HarbourGame.Remembers;
import dev.mecs.behaviour.checkpoints.HarbourGame.Tows;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Going back to a checkpoint is exact. The plain model skips nothing, and is restored from a snapshot instead. */
class CheckpointModelTest {
    private static final int ROUNDS = 30;

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("mecs.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void goingBackIsTheSameAsARestoreAtOnceAndAfterwards(long seed) throws IOException {
        Random random = new Random(seed);
        try (HostedSimulation sim = HostedSimulation.build(Harbour.builder().threads(1 + (int) seed % 2), true);
                Simulation model = Harbour.builder().executeAllSystems(true).build();
                View view = View.builder(ViewMirror.plainView(sim.game())).watchAll(sim)) {
            for (int round = 0; round < ROUNDS; round++) {
                sim.keepCheckpoint();
                Snapshot kept = sim.snapshot();
                for (int trips = random.nextInt(4); trips > 0; trips--) {
                    wander(sim, random);
                    view.update(1);

                    sim.goBack();

                    model.restore(kept);
                    assertSameState(sim, model);
                    view.update(1);
                    assertThat(cargoes(view.entities())).isEqualTo(cargoes(model.entities()));
                    if (trips == 1) playAlike(sim, model, random);
                }
                playAlike(sim, model, random);
            }
        }
    }

    private static void wander(Simulation sim, Random random) {
        Harbour harbour = new Harbour(sim, random.nextLong());
        for (int ticks = random.nextInt(10); ticks > 0; ticks--) {
            harbour.tick();
            if (random.nextBoolean()) sim.checksum();
        }
        switch (random.nextInt(8)) {
            case 0 -> {
                harbour.doom();
                assertThrows(TickException.class, sim::tick);
            }
            case 1 -> {
                harbour.abandon();
                harbour.tick();
            }
            default -> harbour.edit();
        }
    }

    /** It may end with edits, so that the next checkpoint has some that no system or observer has seen. */
    private static void playAlike(Simulation sim, Simulation model, Random random) {
        long seed = random.nextLong();
        List<Harbour> both = List.of(new Harbour(sim, seed), new Harbour(model, seed));
        if (random.nextInt(30) == 0) both.forEach(Harbour::abandon);
        for (int ticks = random.nextInt(7); ticks > 0; ticks--) {
            both.forEach(Harbour::tick);
            assertWithMessage("tick %s", sim.tickNumber()).that(sim.checksum()).isEqualTo(model.checksum());
            assertThat(sim.report().sent(Horn.class)).isEqualTo(model.report().sent(Horn.class));
        }
        both.forEach(Harbour::edit);
    }

    private void assertSameState(Simulation sim, Simulation model) throws IOException {
        assertThat(sim.tickNumber()).isEqualTo(model.tickNumber());
        assertThat(sim.snapshot().differences(model.snapshot(), 5)).isEmpty();
        assertWithMessage("the first byte in which the saves differ")
                .that(Arrays.mismatch(bytesOf(sim), bytesOf(model)))
                .isEqualTo(-1);
        assertThat(sim.checksum()).isEqualTo(model.checksum());
        assertThat(links(sim.entities())).isEqualTo(links(model.entities()));
    }

    private byte[] bytesOf(Simulation sim) throws IOException {
        Path file = folder.resolve("save");
        sim.snapshot().writeTo(file);
        return Files.readAllBytes(file);
    }

    private static List<List<Entity>> links(Entities entities) {
        List<List<Entity>> links = new ArrayList<>();
        for (Entity entity : entities.with()) {
            links.add(entities.children(entity));
            links.add(entities.referrers(entity, Tows.class));
            links.add(entities.referrers(entity, Remembers.class));
        }
        return links;
    }

    private static Map<Entity, Object> cargoes(Entities entities) {
        Map<Entity, Object> cargoes = new HashMap<>();
        for (Entity entity : entities.with()) {
            cargoes.put(entity, List.of(entities.find(entity, Cargo.class), entities.find(entity, Leak.class)));
        }
        return cargoes;
    }

    @Test
    void aRecordingReplaysThePathThatWasTakenInTheEnd() throws IOException {
        Path file = folder.resolve("run");
        Random random = new Random(1);
        try (HostedSimulation sim = HostedSimulation.build(Harbour.builder(), true)) {
            Harbour harbour = new Harbour(sim, 2);
            try (Recording recording = sim.record(file, 8, 64)) {
                for (int round = 0; round < 12; round++) {
                    sim.keepCheckpoint();
                    wander(sim, random);
                    sim.goBack();
                    harbour.tick();
                    harbour.tick();
                }
                recording.flush();
            }

            try (Replay replay = Replay.open(file, Harbour.builder())) {
                while (replay.tick()) {
                    assertThat(replay.check()).isEmpty();
                }
                assertThat(replay.simulation().checksum()).isEqualTo(sim.checksum());
            }
        }
    }
}
