package dev.mecs.behaviour.migrations;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Releases of a game that differ in which components are toggled. */
class ToggledChangeTest {
    private static final String TOGGLE_SHIELD = "@Component record Shield => @Component(toggled = true) record Shield";
    private static final Saga TOGGLED =
            Saga.with(TOGGLE_SHIELD, "@Component record Cursed => @Component(toggled = true) record Cursed");

    @TempDir
    Path folder;

    private static Simulation populated(Saga version) {
        Simulation sim = version.builder().build();
        Mirror mirror = Mirror.of(sim);
        for (int i = 0; i < 700; i++) {
            Entity entity = mirror.spawn(List.of(version.value("Place", Map.of("x", i))));
            if (i % 3 == 0) mirror.set(entity, version.value("Shield", Map.of("charge", i, "up", true)));
            if (i % 4 == 0) mirror.set(entity, version.value("Cursed", Map.of()));
        }
        return sim;
    }

    private Snapshot throughAFile(Simulation sim) throws IOException {
        sim.snapshot().writeTo(folder.resolve("save"));
        return Snapshot.read(folder.resolve("save"));
    }

    private void assertLoads(Saga from, Saga into, int tables) throws IOException {
        try (Simulation old = populated(from);
                Simulation sim = into.builder().build()) {
            sim.restore(throughAFile(old));
            assertThat(sim.checksum()).isEqualTo(old.checksum());
            assertThat(SnapshotEditor.of(sim.snapshot()).tables()).hasSize(tables);
            old.tick();
            sim.tick();
            assertThat(sim.snapshot().differences(old.snapshot(), 1)).isEmpty();
        }
    }

    @Test
    void savesLoadEitherWayWithTheSameChecksum() throws IOException {
        assertLoads(Saga.FIRST, TOGGLED, 1);
        assertLoads(TOGGLED, Saga.FIRST, 4);
    }

    @Test
    void aToggledComponentMigratesLikeAnyOther() throws IOException {
        Saga plainCurse = Saga.with(TOGGLE_SHIELD);
        assertLoads(plainCurse, Saga.with(TOGGLE_SHIELD, "enum Mood => @Component record Added() {} enum Mood"), 2);
        try (Simulation old = populated(plainCurse);
                Simulation sim = Saga.with(TOGGLE_SHIELD, "long charge => byte charge")
                        .builder()
                        .build()) {
            Snapshot save = throughAFile(old);
            assertThat(assertThrows(MigrationException.class, () -> sim.restore(save))
                            .causes())
                    .containsExactly("Shield.charge narrows from long to byte");
            sim.restore(save, Migration.none().allowLoss("Shield.charge"));
            assertThat(Mirror.of(sim)
                            .handle(Entity.fromBits(1L << 32 | 6), "Shield")
                            .get("charge"))
                    .isEqualTo((byte) 6);
        }
    }

    private Path record(Saga version, String name, int extra) throws IOException {
        try (Simulation sim = populated(version)) {
            sim.record(folder.resolve(name), 4, 64);
            sim.advance(5);
            for (int i = 0; i < extra; i++) sim.edit().spawn();
            sim.advance(5);
        }
        return folder.resolve(name);
    }

    @Test
    void aRecordingIsRefusedUntilTheOtherOrderOfRowsIsAllowed() throws IOException {
        Path plain = record(Saga.FIRST, "plain", 0);
        Path toggled = record(TOGGLED, "toggled", 0);
        assertNames(
                assertThrows(MigrationException.class, () -> Replay.open(plain, TOGGLED.builder())),
                "Shield is now toggled",
                "Cursed is now toggled",
                "allowLoss");
        assertNames(
                assertThrows(MigrationException.class, () -> Replay.open(toggled, Saga.FIRST.builder())),
                "Shield is no longer toggled");

        Migration allowed = Migration.none().allowLoss("Shield", "Cursed");
        try (Replay forward = Replay.open(plain, TOGGLED.builder(), allowed);
                Replay back = Replay.open(toggled, Saga.FIRST.builder(), allowed)) {
            assertThat(forward.verify()).isEmpty();
            assertThat(back.verify()).isEmpty();
        }
    }

    @Test
    void theDesyncFinderComparesThemAndMentionsIt() throws IOException {
        Path plain = record(Saga.FIRST, "plain", 0);
        assertThat(Desync.between(plain, record(TOGGLED, "same", 0))).isEmpty();
        assertThat(Desync.between(plain, record(TOGGLED, "other", 1))
                        .orElseThrow()
                        .toString())
                .contains("Their toggled components differ");
    }
}
