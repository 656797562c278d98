package dev.mecs.behaviour.migrations;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Difference;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Mirror;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OldRecordingsTest {
    private static final String OTHER_CODE =
            "place.x() + 1) => place.x() + (tick.number() == 5 && entity.index() == 99 ? 2 : 1))";
    private static final Entity LAST = Entity.fromBits(1L << 32 | 99);

    @TempDir
    Path folder;

    private Path record(Saga version, String name, int tracedRows) throws IOException {
        try (Simulation sim = version.builder().build()) {
            Mirror mirror = Mirror.of(sim);
            sim.record(folder.resolve(name), 8, tracedRows);
            for (int i = 0; i < 100; i++) {
                mirror.spawn(List.of(version.value("Place", Map.of("x", i))));
            }
            sim.advance(2);
            // No keyframe has a Badge.
            Entity passing = mirror.spawn(List.of(version.value("Badge", Map.of("rank", 3))));
            sim.tick();
            mirror.destroy(passing);
            mirror.submit(0, version.value("Nudge", Map.of("entity", LAST, "by", 10)));
            sim.advance(9);
        }
        return folder.resolve(name);
    }

    private static Optional<Desync> verify(Path file, Saga version) throws IOException {
        try (Replay replay = Replay.open(file, version.builder())) {
            return replay.verify();
        }
    }

    @Test
    void widerTypesReplayWithNoDesync() throws IOException {
        Saga later = Saga.with("short by => int by", "int rank => double rank", "NeverSet(int x) => NeverSet(long x)");
        for (int tracedRows : new int[] {0, 64}) {
            assertThat(verify(record(Saga.FIRST, "old", tracedRows), later)).isEmpty();
            assertThat(Desync.between(folder.resolve("old"), record(later, "new", tracedRows)))
                    .isEmpty();
        }
    }

    @Test
    void changedCodeIsFoundInItsTickThoughMessagesAndUnusedTypesChangedToo() throws IOException {
        Saga later = Saga.with(
                OTHER_CODE,
                "short by => int by",
                "NeverUsed(int x) => NeverUsed(long x)",
                "NeverSet(int x) => NeverSet(long x)");
        Path old = record(Saga.FIRST, "old", 64);
        for (Optional<Desync> found : List.of(verify(old, later), Desync.between(old, record(later, "new", 64)))) {
            assertThat(found.orElseThrow().tickNumber()).isEqualTo(5);
            assertThat(found.orElseThrow().difference())
                    .hasValue(new Difference(LAST, "Place", "x", "117.0", "118.0", "Game.move"));
        }
    }

    @Test
    void changedCodeIsFoundByValuesWhereChecksumsCannotMatch() throws IOException {
        Saga later = Saga.with(OTHER_CODE, "Place(float x) => Place(double x)");
        Desync desync = verify(record(Saga.FIRST, "old", 100), later).orElseThrow();
        assertThat(desync.tickNumber()).isEqualTo(5);
        assertThat(desync.difference()).hasValue(new Difference(LAST, "Place", "x", "114.0", "115.0", "Game.move"));
    }

    @Test
    void lossesAnywhereInARecordingAreListedBeforeItPlays() throws IOException {
        Saga later = Saga.with("short by => byte by", "record Badge(int rank) => record Badge()");
        Path old = record(Saga.FIRST, "old", 64);
        assertThat(assertThrows(MigrationException.class, () -> verify(old, later))
                        .causes())
                .containsExactly("Nudge.by narrows from short to byte", "Badge.rank is gone");
        try (Replay replay = Replay.open(old, later.builder(), Migration.none().allowLoss("Nudge", "Badge"))) {
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.simulation().tickNumber()).isEqualTo(12);
        }
    }
}
