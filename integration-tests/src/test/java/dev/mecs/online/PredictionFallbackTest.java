package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.online.SimulatedNetwork.MILLI;

import dev.mecs.online.race.Race;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What interrupts prediction, on the simulated network. */
class PredictionFallbackTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"pause", "restore", "cut", "silence", "restart", "faster", "slower", "stall"})
    void playGoesOnAndEndsEqualToTheServer(String event) throws Exception {
        try (RaceTrack track = new RaceTrack(event.hashCode(), 100, RaceTrack.RULES, server -> server.saveIn(folder))) {
            Driver driver = track.join();
            Snapshot earlier = track.room.simulation().snapshot();
            track.play(100);
            switch (event) {
                case "pause" -> {
                    track.room.runner().pause();
                    checkFallsBack(track, driver, 20, "paused");
                    track.room.runner().resume();
                }
                case "silence" -> {
                    track.network.down = true;
                    checkFallsBack(track, driver, 70, "too old");
                    track.network.down = false;
                }
                case "restore" -> track.room.simulation().restore(earlier);
                case "cut" -> track.network.cut();
                case "restart" -> {
                    track.server.close();
                    track.start();
                }
                case "stall" -> track.network.stall(2000 * MILLI);
                default -> track.room.runner().speed(event.equals("faster") ? 2 : 0.5);
            }
            track.play(400);
            long corrections = driver.prediction.corrections();
            track.play(200);

            assertThat(driver.prediction.fallback()).isEmpty();
            assertThat(driver.prediction.corrections()).isEqualTo(corrections);
            track.room.runner().speed(1);
            track.finish();
            if (!event.equals("restore")) {
                assertThat(track.pedalOnServer(driver).inputs()).isEqualTo(driver.inputs);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 2})
    void aChangeOfSpeedShowsNoShotTwice(double speed) throws Exception {
        try (RaceTrack track = new RaceTrack(12, 100, new Race.Rules(0, false), server -> server)) {
            Driver driver = track.join();
            driver.steer(0, 0, true);
            track.frames(30);

            track.room.runner().speed(speed);
            track.frames(60);
            track.finish();

            assertThat(driver.log.echoes).isGreaterThan(50);
            assertThat(driver.log.added).isEqualTo(driver.log.echoes);
        }
    }

    private static void checkFallsBack(RaceTrack track, Driver driver, int frames, String reason) {
        track.play(frames);
        assertThat(driver.prediction.fallback().orElseThrow()).contains(reason);
        assertThat(driver.prediction.ticksAhead()).isEqualTo(0);
        assertThat(driver.log.ticksAhead).isEqualTo(0);
        assertThat(driver.spot()).isEqualTo(driver.log.confirmed.get(driver.car()));
    }

    @Test
    void aPredictedMethodThatThrowsFallsBackForAWhile() throws Exception {
        try (RaceTrack track = new RaceTrack(10, 100)) {
            Driver driver = track.join(new Race.Rules(7, true));
            driver.view.send(new Race.Honk(driver.car()));
            checkFallsBack(track, driver, 10, "The horn is broken.");

            assertThat(driver.prediction.lastFailure().orElseThrow()).isInstanceOf(TickException.class);
            track.play(100);
            track.finish();
        }
    }

    @Test
    void inputThatIsHeldReachesTheGameWhenItsPlayerLeaves() throws Exception {
        try (RaceTrack track = new RaceTrack(11, 100)) {
            Driver driver = track.join();
            Entity car = driver.car();
            driver.steer(1, 1, false);
            driver.close();
            track.network.frames(30);

            assertThat(track.room
                            .simulation()
                            .entities()
                            .get(car, Race.Pedal.class)
                            .inputs())
                    .isEqualTo(driver.inputs);
        }
    }

    @Test
    void aClientThatPredictsOtherMethodsIsToldSo() throws Exception {
        String source = """
        package drift;
        import dev.mecs.annotations.*;
        @EcsGame
        public final class Game {
            @Component %s record Spot(float x) {}
            @EcsSystem static void move(SpotWriter spot) {}
            @Component @Predicted record Turn(float angle) {}
            @EcsSystem static void turn(TurnWriter turn) {}
        }
        """;
        GameRegistry plain = Build.registry(Build.load(Build.compile(source.formatted(""))), "drift.Game");
        GameRegistry marked = Build.registry(Build.load(Build.compile(source.formatted("@Predicted"))), "drift.Game");
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.start(Server.builder(Simulation.builder(plain)));
            View view = network.own(network.client()
                            .predict(Simulation.builder(marked))
                            .join(View.builder(ViewMirror.plainView(marked))))
                    .view();
            view.update(0);
            network.frames(10);

            assertThat(view.disconnected().orElseThrow()).contains("predicts other methods");

            // One that is reloaded just before its server keeps its seat, and only stops predicting.
            Client early = network.own(network.client()
                    .predict(Simulation.builder(plain))
                    .join(View.builder(ViewMirror.plainView(plain))));
            int player = early.view().player();
            early.reload(View.builder(ViewMirror.plainView(marked)), Simulation.builder(marked));
            early.view().update(0);
            network.frames(10);
            early.view().update(0);
            assertThat(early.view().disconnected()).isEmpty();
            assertThat(early.view().player()).isEqualTo(player);
            assertThat(early.prediction().fallback().orElseThrow())
                    .contains("the same code. Only the client has drift.Game.move, Spot.");
        }
    }
}
