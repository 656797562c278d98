package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.online.race.Race;
import dev.mecs.online.race.RaceView;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever interrupts a prediction, no shot is shown twice and no predicted message is heard twice. */
class PredictedOnceTest {
    private static final Race.Rules RAPID = new Race.Rules(0, false);

    private static final int SEEDS = Integer.getInteger("mecs.games", 2);

    @TempDir
    Path folder;

    enum Interruption {
        PAUSE,
        SHORT_SILENCE,
        LONG_SILENCE,
        CUT,
        RESTORE,
        RESTART,
        SERVER_RELOAD,
        CLIENT_RELOAD,
        VIEW_RELOAD,
        THROW,
        SLOWDOWN
    }

    /** The gun fires in every tick, and a shot is dropped by an input in every third frame. */
    @ParameterizedTest
    @EnumSource
    void nothingIsShownOrHeardTwice(Interruption event) throws Exception {
        for (int seed = 0; seed < SEEDS; seed++) {
            Path saves = folder.resolve("seed" + seed);
            try (RaceTrack track = new RaceTrack(
                    seed,
                    seed % 2 == 0 ? 100 : 400,
                    RAPID,
                    server -> server.saveIn(saves).updatesPerSecond(20))) {
                Driver driver = track.join(new Race.Rules(0, event == Interruption.THROW));
                track.network.loss = seed < 2 ? 0 : 0.05;
                driver.steer(0, 0, true);
                dropFor(track, 60);
                track.frames(seed / 2);
                interrupt(track, event);
                dropFor(track, 150);
                if (event == Interruption.THROW) {
                    assertThat(driver.prediction.lastFailure()).isPresent();
                }
                track.finish();

                RaceView.Log log = driver.log;
                assertThat(log.shown).containsNoDuplicates();
                assertThat(log.banged).containsNoDuplicates();
                assertThat(log.fizzled).containsNoDuplicates();
                assertThat(log.bangs).isEqualTo(log.echoes);
                assertThat(log.fizzles + driver.view.droppedMessages()).isEqualTo(log.echoes + driver.drops);
                assertThat(log.removed).isEqualTo(log.added);
            }
        }
    }

    private static void dropFor(RaceTrack track, int frames) {
        for (int frame = 0; frame < frames; frame += 3) {
            track.drivers.forEach(Driver::drop);
            track.frames(3);
        }
    }

    private static void interrupt(RaceTrack track, Interruption event) throws IOException {
        Driver driver = track.drivers.get(0);
        Simulation server = track.room.simulation();
        switch (event) {
            case PAUSE -> {
                track.room.runner().pause();
                dropFor(track, 90);
                track.room.runner().resume();
            }
            case SHORT_SILENCE, LONG_SILENCE -> {
                track.network.down = true;
                dropFor(track, event == Interruption.SHORT_SILENCE ? 24 : 120);
                track.network.down = false;
            }
            case CUT -> track.network.cut();
            case RESTORE -> server.restore(server.snapshot());
            case RESTART -> {
                track.server.close();
                dropFor(track, 30);
                track.start();
            }
            case SERVER_RELOAD -> {
                server.reload(Race.builder(RAPID));
                dropFor(track, 60);
                driver.client.reload(RaceView.builder(driver.log), Race.builder(RAPID));
            }
            case CLIENT_RELOAD -> driver.client.reload(RaceView.builder(driver.log), Race.builder(RAPID));
            case VIEW_RELOAD -> driver.view.reload(RaceView.builder(driver.log));
            case THROW -> driver.view.send(new Race.Honk(driver.car()));
            case SLOWDOWN -> {
                track.room.runner().speed(0.25);
                dropFor(track, 90);
                track.room.runner().speed(1);
            }
        }
    }

    /** The room goes back to before ten shots, while the input of another is on its way. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void goingBackRepeatsNothingThatWasOnItsWay(boolean crash) throws Exception {
        try (RaceTrack track = new RaceTrack(1, 100, RAPID, server -> server.saveIn(folder))) {
            Driver driver = track.join();
            track.until(track.room.save().toCompletableFuture()::isDone);
            Path save = folder.resolve("room-main.save");
            Snapshot earlier = Snapshot.read(save);
            dropFor(track, 30);
            track.frames(30);
            track.network.down = true;
            driver.drop();
            track.frames(Race.SHOT_TICKS + 2);
            assertThat(driver.log.fizzles).isEqualTo(11);

            if (crash) {
                track.server.close();
                earlier.writeTo(save);
                track.start();
            } else {
                track.room.simulation().restore(earlier);
            }
            track.network.down = false;
            track.until(() ->
                    !track.room.simulation().entities().with(Race.Shot.class).isEmpty());
            track.finish();

            assertThat(List.of(driver.log.added, driver.log.fizzles)).containsExactly(11, 11);
        }
    }

    @Test
    void aGuessThatAPauseHasKeptGoesOnceTheServerHasNotMadeIt() throws Exception {
        try (RaceTrack track = new RaceTrack(2, 100, RAPID, server -> server)) {
            Driver driver = track.join();
            track.room.runner().pause();
            track.room.simulation().edit().remove(driver.car(), Race.Spot.class);
            driver.drop();
            track.frames(120);
            assertThat(driver.view.entities().with(Race.Shot.class)).hasSize(1);

            track.room.runner().resume();

            assertThat(track.until(() -> driver.log.removed == 1)).isAtMost(40);
        }
    }

    @Test
    void theLastFrameOfARoomThatEndsHasNoGuess() throws Exception {
        try (RaceTrack track = new RaceTrack(3, 100, RAPID, server -> server)) {
            Driver driver = track.join();
            track.room.end("Time is up.");
            driver.drop();
            track.until(() -> driver.view.disconnected().isPresent());

            assertThat(List.of(driver.log.added, driver.log.removed)).containsExactly(1, 1);
            assertThat(driver.prediction.fallback().orElseThrow()).contains("Time is up.");
        }
    }
}
