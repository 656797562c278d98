package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.online.race.Race;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The seed of {@code @Predictable Rng}, which spreads the shots of the {@link Race}. */
class PredictableSeedTest {
    @TempDir
    Path folder;

    /** If the room's seed decided any byte, a player could try seeds until it found that byte. */
    @Test
    void whatAPlayerIsSentDoesNotDependOnTheRoomsSeed() throws Exception {
        assertThat(sentWith(7, 1)).isEqualTo(sentWith(8, 1));
        assertThat(sentWith(7, 1)).isNotEqualTo(sentWith(7, 2));
    }

    private static byte[] sentWith(long seed, long predictableSeed) throws Exception {
        Simulation.Builder game = Race.builder(RaceTrack.RULES).seed(seed).predictableSeed(predictableSeed);
        try (RaceTrack track = new RaceTrack(1, 100, RaceTrack.RULES, unused -> Server.builder(game))) {
            Driver driver = track.join();
            track.play(100);
            assertThat(driver.log.added).isGreaterThan(0);
            assertThat(driver.prediction.lastCorrection()).isEmpty();
            return track.network.toClients.toByteArray();
        }
    }

    @Test
    void itIsInSavesAndRecordings() throws IOException {
        try (Simulation first =
                        Race.builder(RaceTrack.RULES).predictableSeed(-5).build();
                Simulation second = Race.builder(RaceTrack.RULES).build()) {
            first.submit(new PlayerJoined(1));
            first.tick();
            first.snapshot().writeTo(folder.resolve("save"));
            second.restore(Snapshot.read(folder.resolve("save")));
            second.reload(Race.builder(RaceTrack.RULES));
            Race.Steer fire =
                    new Race.Steer(first.entities().with(Race.Pedal.class).get(0), 0, 0, true);
            try (Recording recording = first.record(folder.resolve("shots"), 4, 64)) {
                for (Simulation each : List.of(first, second)) {
                    each.submit(1, fire);
                    each.advance(30);
                }
                recording.flush();
            }

            assertThat(first.entities().with(Race.Shot.class)).isNotEmpty();
            assertThat(second.checksum()).isEqualTo(first.checksum());
            try (Replay replay = Replay.open(folder.resolve("shots"), Race.builder(RaceTrack.RULES))) {
                assertThat(replay.verify()).isEmpty();
                replay.seek(20);
                assertThat(replay.tick()).isTrue();
                assertThat(replay.check()).isEmpty();
            }
        }
    }
}
