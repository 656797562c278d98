package dev.mecs.behaviour.timers;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.behaviour.timers.Effects.Burning;
import dev.mecs.behaviour.timers.Effects.Exposure;
import dev.mecs.behaviour.timers.Effects.InLava;
import dev.mecs.behaviour.timers.Effects.Slowed;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TimerFilesTest {
    private static final Entity FIRST = Entity.fromBits(1L << 32);

    @RegisterExtension
    final Simulations sims = new Simulations(EffectsRegistry.get());

    @TempDir
    Path folder;

    private Snapshot throughAFile(Snapshot snapshot) throws IOException {
        snapshot.writeTo(folder.resolve("save"));
        return Snapshot.read(folder.resolve("save"));
    }

    @Test
    void aSaveHasRunningTimersThoseInTheirLastTickAndQueuedOnes() throws IOException {
        Simulation sim = sims.start();
        sim.edit().spawn(new Exposure(0, 0));
        sim.edit().setFor(FIRST, new Burning(3), 6);
        sim.edit().setFor(FIRST, new InLava(4), 1);
        sim.tick();
        Simulation other = sims.start();
        other.edit().setFor(other.edit().spawn(), new Exposure(0, 0), 2);
        other.restore(throughAFile(sim.snapshot()));

        assertThat(other.checksum()).isEqualTo(sim.checksum());
        assertThat(other.entities().ticksLeft(FIRST, Burning.class)).isEqualTo(5);
        other.advance(20);
        assertThat(other.entities().get(FIRST, Exposure.class)).isEqualTo(new Exposure(5, 4));
    }

    @Test
    void aComparisonNamesTheTimerAndAnEditorChangesIt() {
        Simulation sim = sims.start();
        sim.edit().setFor(sim.edit().spawn(new Slowed()), new Burning(0), 6);
        Snapshot before = sim.snapshot();
        SnapshotEditor editor = SnapshotEditor.of(before);
        editor.set(FIRST, new Value(editor.schema().type("Burning"), Map.of()));
        editor.setFor(FIRST, new Value(editor.schema().type("Slowed"), Map.of()), 2);

        assertThat(before.differences(editor.toSnapshot(), 9))
                .containsExactly(
                        new Difference(FIRST, "Burning", "@ticksLeft", "6", "absent", ""),
                        new Difference(FIRST, "Slowed", "@ticksLeft", "absent", "2", ""));
    }

    @Test
    void aFileWithATimerOfNothingIsRefused() throws IOException {
        Simulation sim = sims.start();
        sim.edit().spawnMany(2, new Exposure(0, 0));
        sim.edit().setFor(FIRST, new Slowed(), 6);
        int[][] wrongFields = {{0, 999}, {1, 1}, {1, -1}, {2, -1}};
        for (int[] wrong : wrongFields) {
            Snapshot snapshot = sim.snapshot();
            SnapshotData.of(snapshot).state().timers().fields()[wrong[0]] = wrong[1];

            assertNames(assertThrows(IOException.class, () -> throughAFile(snapshot)), "timer");
        }
    }

    private Path record(String name, int ticks) throws IOException {
        Simulation sim = sims.start();
        sim.edit().spawn(new Slowed());
        try (Recording recording = sim.record(folder.resolve(name))) {
            sim.advance(4);
            sim.edit().setFor(FIRST, new Slowed(), ticks);
            sim.advance(20);
        }
        return folder.resolve(name);
    }

    @Test
    void theDesyncFinderNamesATimerBeforeItHasAnyEffect() throws IOException {
        Desync desync = Desync.between(record("a", 8), record("b", 9)).orElseThrow();

        assertThat(desync.tickNumber()).isEqualTo(5);
        assertThat(desync.seenAtTick()).isEqualTo(5);
        assertThat(desync.difference()).hasValue(new Difference(FIRST, "Slowed", "@ticksLeft", "7", "8", ""));
    }

    private static GameRegistry game(String components) throws ReflectiveOperationException {
        String source = "package spells; import dev.mecs.annotations.*; @EcsGame public final class Game { %s }";
        return Build.registry(Build.load(Build.compile(source.formatted(components))), "spells.Game");
    }

    private static void cast(Mirror mirror, String spell, int ticks) {
        mirror.setFor(FIRST, new Value(mirror.schema().type(spell), Map.of()), ticks);
    }

    private static int left(Simulation sim, String spell) {
        Mirror mirror = Mirror.of(sim);
        return mirror.ticksLeft(FIRST, mirror.schema().type(spell)).orElseThrow();
    }

    @Test
    void aTimerFollowsItsTypeThroughChangesOfTheGameAndGoesWithIt() throws Exception {
        Snapshot old;
        try (Simulation sim = Simulation.builder(game("@Component record Haste(int by) {} @Component record Ward() {}"))
                .build()) {
            sim.edit().spawn();
            try (Recording recording = sim.record(folder.resolve("run"))) {
                cast(Mirror.of(sim), "Haste", 5);
                cast(Mirror.of(sim), "Ward", 9);
                sim.tick();
                old = throughAFile(sim.snapshot());
                sim.advance(10);
            }
        }
        assertThat(Files.readAllBytes(folder.resolve("save"))[8]).isEqualTo(2);

        GameRegistry renumbered =
                game("@Component record Aura() {} @Component record Ward() {} @Component record Haste(int by) {}");
        try (Simulation sim = Simulation.builder(renumbered).build();
                Replay replay = Replay.open(folder.resolve("run"), Simulation.builder(renumbered))) {
            sim.restore(old);
            assertThat(List.of(left(sim, "Haste"), left(sim, "Ward")))
                    .containsExactly(4, 8)
                    .inOrder();
            assertThat(replay.verify()).isEmpty();
        }

        GameRegistry changed =
                game("@Component(toggled = true) @Formerly(\"spells.Game.Haste\") record Speed(long by) {}");
        try (Simulation sim = Simulation.builder(changed).build()) {
            assertNames(assertThrows(MigrationException.class, () -> sim.restore(old)), "Ward is gone");
            sim.restore(old, Migration.none().allowLoss("Ward"));
            assertThat(left(sim, "Speed")).isEqualTo(4);
            sim.advance(5);
            assertThat(Mirror.of(sim).components(FIRST)).isEmpty();
        }
    }
}
