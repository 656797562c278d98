package dev.mecs.behaviour.files;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.market.Market;
import dev.mecs.behaviour.market.MarketGame.Cry;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.schema.Mirror;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * Files that a release wrote, and that every later one must open with these results. Never change the files or the
 * numbers: a new version of a format adds files of its own.
 */
class ArchiveTest {
    private static Path archived(String name) throws URISyntaxException {
        return Path.of(ArchiveTest.class.getResource(name).toURI());
    }

    @Test
    void aSnapshotOfVersion1Continues() throws Exception {
        Snapshot snapshot = Snapshot.read(archived("version-1.snapshot"));
        SnapshotEditor contents = SnapshotEditor.of(snapshot);
        assertThat(contents.pending().stream().map(Pending::kind).distinct().count())
                .isEqualTo(10);
        assertThat(contents.fingerprints()).containsExactly("demo.TileMap", "square-1");
        try (Simulation sim = Market.builder().seed(0).build()) {
            sim.restore(snapshot, Migration.none().allowResourceChange("demo.TileMap"));
            assertThat(sim.tickNumber()).isEqualTo(6);
            assertThat(sim.entities().size()).isEqualTo(521);
            assertThat(sim.checksum()).isEqualTo(0x982287fee9192ecfL);
            sim.tick();
            assertThat(sim.report().sent(Cry.class)).containsExactly(new Cry("psst"));
            sim.advance(399);
            assertThat(sim.checksum()).isEqualTo(0x50ef5fc6bf22f7dcL);
        }
    }

    /** It has every kind of block: edits, keyframes, a rollback from tick 18 to 11, and a failure. */
    @Test
    void aRecordingOfVersion1Replays() throws Exception {
        try (Replay replay =
                Replay.open(archived("version-1.recording"), Market.builder().seed(0))) {
            assertThat(replay.isComplete()).isTrue();
            assertThat(replay.simulation().checksum()).isEqualTo(0xecde440b1bd0da9aL);
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.simulation().tickNumber()).isEqualTo(30);
            assertThat(replay.simulation().checksum()).isEqualTo(0x5310cd87e9e4622aL);
            assertThat(replay.failure().orElseThrow()).contains("MarketGame.pay failed for Entity[2v6] in tick 31");
            assertThat(assertThrows(TickException.class, replay::tick))
                    .hasCauseThat()
                    .hasMessageThat()
                    .isEqualTo("theft");
            replay.seek(13);
            assertThat(replay.simulation().checksum()).isEqualTo(0x4b509a503e460505L);
        }
    }

    @Test
    void theTraceOfVersion1GivesItsValues() throws Exception {
        try (Replay replay = Replay.open(archived("version-1.recording"), Market.builder())) {
            replay.seek(2);
            Mirror.of(replay.simulation())
                    .handle(Entity.fromBits(1L << 32 | 1), "Scales")
                    .set("small", 1);
            replay.tick();
            assertThat(replay.check().orElseThrow().toString())
                    .isEqualTo("The runs part in tick 3.\nEntity[1v1] Scales.small: -300 vs 1 (written by"
                            + " MarketGame.swing)");
        }
    }
}
