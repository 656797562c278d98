package dev.mecs.archive;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.json.SnapshotJson;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.bytes.RecordBytes;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.openhft.chronicle.bytes.Bytes;
import org.junit.jupiter.api.Test;

/**
 * Files that release 0.2.0 wrote, and that every later one must open with these results. They have toggled components,
 * timers, a history, a predictable seed and a queued spawn with children. Never change the files or the numbers.
 */
class Version2ArchiveTest {
    private static final Entity HERO = Entity.fromBits(1L << 32);
    private static final long AT_TICK_15 = 0xb60456353ef8cf12L;

    private static Path archived(String extension) throws URISyntaxException {
        return Path.of(
                Version2ArchiveTest.class.getResource("version-2." + extension).toURI());
    }

    @Test
    void aSnapshotContinues() throws Exception {
        assertContinues(Snapshot.read(archived("snapshot")));
    }

    @Test
    void soDoesItsJson() throws Exception {
        assertContinues(SnapshotJson.read(archived("json")));
    }

    private static void assertContinues(Snapshot snapshot) {
        try (Simulation sim = Simulation.builder(FairRegistry.get()).build()) {
            sim.restore(snapshot);
            assertThat(sim.entities().size()).isEqualTo(7);
            assertThat(sim.entities().ticksLeft(HERO, Fair.Dizzy.class)).isEqualTo(11);
            assertThat(sim.checksum()).isEqualTo(AT_TICK_15);
            sim.advance(100);
            assertThat(sim.checksum()).isEqualTo(0x0d2cec47be71f5c4L);
        }
    }

    @Test
    void aRecordingReplays() throws Exception {
        try (Replay replay = Replay.open(archived("recording"), Simulation.builder(FairRegistry.get()))) {
            assertThat(replay.isComplete()).isTrue();
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.simulation().checksum()).isEqualTo(AT_TICK_15);
            replay.seek(9);
            assertThat(replay.simulation().entities().get(HERO, Fair.Dizzy.class))
                    .isEqualTo(new Fair.Dizzy(2));
        }
    }

    @Test
    void recordsInChronicleBytesAreRead() throws Exception {
        Bytes<?> bytes = Bytes.wrapForRead(Files.readAllBytes(archived("records")));
        RecordBytes records = RecordBytes.of(FairRegistry.get());

        assertThat(records.read(bytes)).isEqualTo(new Fair.Spin(HERO, 3));
        assertThat(records.read(bytes)).isEqualTo(new Fair.Balloon("ros\u00e9"));
        assertThat(bytes.readRemaining()).isEqualTo(0);
    }
}
