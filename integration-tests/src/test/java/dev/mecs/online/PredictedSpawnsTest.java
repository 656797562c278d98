package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.online.SimulatedNetwork.MILLI;

import dev.mecs.online.race.Race;
import dev.mecs.online.race.RaceView;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What predicted methods spawn and send, on the simulated network. */
class PredictedSpawnsTest {
    private static int shots(Driver driver) {
        return driver.view.entities().with(Race.Shot.class).size();
    }

    @Test
    void aShotShowsAtOnceAndBecomesTheServersEntity() throws Exception {
        try (RaceTrack track = new RaceTrack(1, 100)) {
            Driver driver = track.join();
            Entities shown = driver.view.entities();
            driver.steer(0, 0, true);
            track.frames(1);
            assertThat(List.of(driver.log.bangs, driver.log.echoes))
                    .containsExactly(1, 0)
                    .inOrder();
            driver.steer(0, 0, false);
            track.frames(1);
            Entity provisional = shown.with(Race.Shot.class).get(0);
            assertThat(provisional.index()).isLessThan(0);
            assertThat(shown.has(provisional, Race.Secret.class)).isFalse();

            track.until(() -> !shown.isAlive(provisional));
            Entity shot =
                    track.room.simulation().entities().with(Race.Shot.class).get(0);
            assertThat(shown.with(Race.Shot.class)).containsExactly(shot);
            assertThat(shown.get(shot, RaceView.Serial.class).number()).isEqualTo(1);
            assertThat(shown.ticksLeft(shot, RaceView.Serial.class)).isGreaterThan(900);
            assertThat(shown.referrers(shot, RaceView.Trail.class)).hasSize(1);

            track.finish();
            RaceView.Log log = driver.log;
            assertThat(List.of(log.added, log.removed, log.bangs, log.echoes, log.fizzles))
                    .containsExactly(1, 1, 1, 1, 1);
        }
    }

    @Test
    void aPrefabThatAnInterpreterSpawnsKeepsItsChild() throws Exception {
        try (RaceTrack track = new RaceTrack(2, 100)) {
            Driver driver = track.join();
            Entities shown = driver.view.entities();
            driver.drop();
            for (int frame = 1; frame < Race.SHOT_TICKS; frame++) {
                track.frames(1);
                assertThat(shown.with(Race.Fuse.class)).hasSize(1);
                assertThat(shown.children(shown.with(Race.Shot.class).get(0))).isEqualTo(shown.with(Race.Fuse.class));
            }
            assertThat(shown.with(Race.Fuse.class))
                    .isEqualTo(track.room.simulation().entities().with(Race.Fuse.class));
            track.frames(3);

            assertThat(shown.with(Race.Fuse.class)).isEmpty();
            assertThat(driver.prediction.lastCorrection()).isEmpty();
        }
    }

    @Test
    void aWrongGuessVanishesAndTheNextShotIsHeard() throws Exception {
        try (RaceTrack track = new RaceTrack(3, 100)) {
            Driver driver = track.join();
            Entity gun = driver.view.entities().with(Race.Gun.class).get(0);
            track.room.simulation().edit().setFor(gun, new Race.Reloading(), 30);
            driver.steer(0, 0, true);
            track.frames(1);
            driver.steer(0, 0, false);
            track.frames(1);
            assertThat(shots(driver)).isEqualTo(1);
            assertThat(track.until(() -> shots(driver) == 0)).isAtMost(7);
            assertThat(driver.prediction.corrections()).isEqualTo(1);

            track.frames(60);
            driver.steer(0, 0, true);
            track.frames(1);
            assertThat(driver.log.bangs).isEqualTo(2);
            track.finish();
            assertThat(List.of(driver.log.bangs, driver.log.echoes))
                    .containsExactly(2, 1)
                    .inOrder();
        }
    }

    @Test
    void aShotWhoseInputCameLateIsStillTheSameShot() throws Exception {
        try (RaceTrack track = new RaceTrack(4, 100)) {
            Driver driver = track.join();
            track.network.latency += 100 * MILLI;
            driver.drop();
            track.finish();

            assertThat(driver.prediction.lateInputs()).isGreaterThan(0);
            assertThat(List.of(driver.log.added, driver.log.removed, driver.log.fizzles))
                    .containsExactly(1, 1, 1);
        }
    }

    /** At 400 ms each shot has ended in the view before the server's arrives. */
    @ParameterizedTest
    @CsvSource({"100,60,10000", "400,20,2000"})
    void underLossEachShotIsShownOnce(int roundTrip, int updates, int count) throws Exception {
        try (RaceTrack track =
                new RaceTrack(5, roundTrip, new Race.Rules(0, false), server -> server.updatesPerSecond(updates))) {
            track.network.loss = 0.05;
            track.network.jitter = 30 * MILLI;
            Driver driver = track.join();
            driver.steer(1, 0, true);
            while (driver.log.echoes < count) {
                if (track.random.nextInt(10) == 0) driver.steer(track.random.nextInt(3) - 1, 0, true);
                track.frames(1);
                assertThat(shots(driver)).isAtMost(Race.SHOT_TICKS);
            }
            track.finish();

            RaceView.Log log = driver.log;
            assertThat(List.of(log.added, log.removed, log.bangs, log.fizzles))
                    .isEqualTo(Collections.nCopies(4, log.echoes));
        }
    }

    @Test
    void aShotThatLeavesSightIsNoCorrection() throws Exception {
        try (RaceTrack track = new RaceTrack(6, 50)) {
            Driver driver = track.join();
            track.room.simulation().edit().set(driver.car(), new Race.Eyes(1.5f));
            track.frames(30);
            driver.steer(0, 0, true);
            track.frames(120);

            assertThat(driver.log.removed).isGreaterThan(10);
            assertThat(driver.prediction.lastCorrection()).isEmpty();
        }
    }
}
