package dev.mecs.behaviour.resources;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.drift.DriftGame;
import dev.mecs.behaviour.drift.DriftGame.Quirk;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FingerprintsTest {
    private static final String QUIRK = Quirk.class.getName();
    private static final Quirk OTHER = new Quirk(3, 99);
    private static final Migration PATCHED = Migration.none().allowResourceChange(Quirk.class);

    private static Simulation.Builder unmarked() {
        return DriftGame.builder(Quirk.NONE);
    }

    private static Simulation.Builder level(String fingerprint) {
        return unmarked().resource(Quirk.class, Quirk.NONE, fingerprint);
    }

    private static Snapshot saveWith(Map<String, String> fingerprints) {
        try (Simulation sim = unmarked().build()) {
            SnapshotEditor editor = SnapshotEditor.of(sim.snapshot());
            editor.fingerprints().putAll(fingerprints);
            return editor.toSnapshot();
        }
    }

    /** Gives the fingerprints of the next save. */
    private static Map<String, String> load(Snapshot save, Simulation.Builder builder, Migration migration) {
        try (Simulation sim = builder.build()) {
            sim.restore(save, migration);
            return SnapshotEditor.of(sim.snapshot()).fingerprints();
        }
    }

    private static List<String> causes(Snapshot save, Simulation.Builder builder, Migration migration) {
        return assertThrows(MigrationException.class, () -> load(save, builder, migration))
                .causes();
    }

    @Test
    void aFingerprintThatDiffersOrIsMissingIsRefusedUntilItsChangeIsAllowed() {
        Snapshot caves = saveWith(Map.of(QUIRK, "caves"));
        Migration others = Migration.none().allowAnyLoss().allowResourceChange(String.class);

        assertThat(causes(caves, level("hills"), others))
                .containsExactly(QUIRK + " had the fingerprint \"caves\", but has \"hills\"");
        assertThat(causes(caves, unmarked(), others))
                .containsExactly(QUIRK + " had the fingerprint \"caves\", but has none");
        assertThat(load(caves, level("hills"), PATCHED)).containsExactly(QUIRK, "hills");
        assertThat(load(caves, unmarked(), PATCHED)).isEmpty();
        assertThat(load(saveWith(Map.of()), level("hills"), Migration.none())).containsExactly(QUIRK, "hills");
    }

    @Test
    void soIsOneWhoseClassWasRenamedOrRemoved() {
        Snapshot renamed = saveWith(Map.of("old.Game$Level", "caves"));
        Snapshot removed = saveWith(Map.of("old.Game$Level", "caves", QUIRK, "caves"));

        assertThat(causes(renamed, level("caves"), Migration.none()))
                .containsExactly("old.Game$Level had the fingerprint \"caves\", but is gone or renamed");
        assertThat(load(renamed, level("caves"), PATCHED)).containsExactly(QUIRK, "caves");
        assertThat(causes(removed, level("caves"), PATCHED.allowResourceChange("evel")))
                .hasSize(1);
        for (String name : List.of("Level", "old.Game.Level", "old.Game$Level")) {
            assertThat(load(removed, level("caves"), Migration.none().allowResourceChange(name)))
                    .containsExactly(QUIRK, "caves");
        }
    }

    @Test
    void aRecordingFollowsTheSameRules(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("run");
        try (Simulation sim = level("caves").build()) {
            sim.record(file, 2, 0);
            sim.advance(5);
        }

        assertNames(assertThrows(MigrationException.class, () -> Replay.open(file, unmarked())), "has none");
        try (Replay replay = Replay.open(file, level("hills"), PATCHED)) {
            replay.seek(5);
            assertThat(replay.verify()).isEmpty();
        }
    }

    @Test
    void aResourceThatIsGivenAgainKeepsItsFingerprintOrBringsItsOwn() {
        Simulation.Builder builder = level("caves").resource(Quirk.class, Quirk.NONE);
        View.Builder view = plainView().resource(Quirk.class, Quirk.NONE, "caves");

        assertNames(assertThrows(IllegalArgumentException.class, () -> builder.resource(Quirk.class, OTHER)), "caves");
        assertNames(assertThrows(IllegalArgumentException.class, () -> view.resource(Quirk.class, OTHER)), "caves");
        assertThat(load(saveWith(Map.of()), builder, Migration.none())).containsExactly(QUIRK, "caves");
    }

    @Test
    void aLocalViewNeedsTheFingerprintOrTheSameValue() {
        try (Simulation sim = level("caves").build()) {
            plainView().join(sim).close();
            plainView().resource(Quirk.class, Quirk.NONE).join(sim).close();
            assertNames(
                    assertThrows(
                            IllegalArgumentException.class,
                            () -> plainView().resource(Quirk.class, OTHER).join(sim)),
                    "no fingerprint in the view");
        }
    }

    private static View.Builder plainView() {
        try (Simulation sim = unmarked().build()) {
            return View.builder(ViewMirror.plainView(sim.game()));
        }
    }
}
