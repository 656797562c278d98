package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.online.SimulatedNetwork.MILLI;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import com.google.common.primitives.Bytes;
import dev.mecs.online.race.Race;
import dev.mecs.online.race.RaceRegistry;
import dev.mecs.online.race.RaceView;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Input, the clock and corrections, on the simulated network. */
class PredictionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 300})
    void inputShowsWithinOneTick(int roundTrip) throws Exception {
        try (RaceTrack track = new RaceTrack(1, roundTrip)) {
            Driver driver = track.join();
            driver.steer(1, 0, false);
            track.frames(1);

            assertThat(driver.spot().x()).isGreaterThan(0f);
            assertThat(driver.log.confirmed.get(driver.car()).x()).isEqualTo(0f);
            assertThat(driver.log.ticksAhead).isEqualTo(driver.prediction.ticksAhead());
            assertThat(driver.prediction.ticksAhead()).isAtLeast(roundTrip * 60 / 1000);
            assertThat(driver.prediction.ticksAhead()).isAtMost(roundTrip * 60 / 1000 + 8);
        }
    }

    /** Values are rounded for views, so this also fails if a run starts from those. */
    @ParameterizedTest
    @CsvSource({"0,20", "0,60", "100,20", "100,60", "300,20", "300,60"})
    void anUndisturbedPlayerIsNeverCorrected(int roundTrip, int updates) throws Exception {
        try (RaceTrack track = new RaceTrack(
                roundTrip + updates, roundTrip, RaceTrack.RULES, server -> server.updatesPerSecond(updates))) {
            track.room.simulation().edit().spawnMany(20, new Race.Crowd(0), new Race.Spot(1, 1));
            List<Driver> drivers = List.of(track.join(), track.join());
            track.play(900);
            track.finish();

            for (Driver driver : drivers) {
                assertThat(driver.prediction.lastCorrection()).isEmpty();
                assertThat(driver.prediction.lateInputs()).isEqualTo(0);
                assertThat(driver.log.added).isGreaterThan(50);
                assertThat(driver.log.boosts).isGreaterThan(5);
                assertThat(driver.log.bangs).isEqualTo(driver.log.echoes);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0,20", "0,60", "100,20", "100,60", "300,20", "300,60"})
    void underLossAndJitterNoInputIsLostOrDoubledAndFewAreLate(int roundTrip, int updates) throws Exception {
        try (RaceTrack track =
                new RaceTrack(roundTrip, roundTrip, RaceTrack.RULES, server -> server.updatesPerSecond(updates))) {
            track.network.loss = 0.05;
            track.network.jitter = 30 * MILLI;
            track.network.duplication = 0.02;
            Driver driver = track.join();
            track.play(4000);
            track.finish();

            assertThat(track.pedalOnServer(driver).inputs()).isEqualTo(driver.inputs);
            assertThat(driver.prediction.lateInputs()).isLessThan(driver.inputCount / 100);
        }
    }

    @Test
    void inputThatIsLateIsAppliedAndCounted() throws Exception {
        try (RaceTrack track = new RaceTrack(2, 100)) {
            Driver driver = track.join();
            track.network.latency += 100 * MILLI;
            driver.steer(1, 0, false);
            track.frames(60);

            assertThat(driver.prediction.lateInputs()).isEqualTo(1);
            assertThat(track.pedalOnServer(driver).inputs()).isEqualTo(driver.inputs);
            long corrections = driver.prediction.corrections();
            assertThat(corrections).isGreaterThan(0);
            track.play(200);
            assertThat(driver.prediction.corrections()).isEqualTo(corrections);
        }
    }

    @Test
    void theClockComesBackWhenThePathGetsFaster() throws Exception {
        try (RaceTrack track = new RaceTrack(3, 300)) {
            Driver driver = track.join();
            track.network.latency = 25 * MILLI;
            track.play(900);

            assertThat(driver.prediction.ticksAhead()).isAtMost(10);
            assertThat(driver.prediction.corrections()).isEqualTo(0);
        }
    }

    @ParameterizedTest
    @CsvSource({"move,Spot.x,Motion", "kill,alive,''", "take,Owner.player,''", "boost,Boosted,''"})
    void whatTheServerDoesIsShownInTimeAndNamed(String deed, String field, String writer) throws Exception {
        try (RaceTrack track = new RaceTrack(4, 100, RaceTrack.RULES, server -> server.updatesPerSecond(20))) {
            Driver driver = track.join();
            Entity car = driver.car();
            EntityLibrary edit = track.room.simulation().edit();
            Entities shown = driver.view.entities();
            BooleanSupplier agrees = switch (deed) {
                case "move" ->
                    after(
                            edit.set(car, new Race.Spot(5.01f, 0)),
                            () -> driver.spot().x() == 5.01f);
                case "kill" -> after(edit.destroy(car), () -> !shown.isAlive(car));
                case "take" ->
                    after(
                            edit.set(car, new Owner(9)),
                            () -> shown.get(car, Owner.class).player() == 9);
                default -> after(edit.set(car, new Race.Boosted()), () -> shown.has(car, Race.Boosted.class));
            };

            assertThat(track.until(agrees)).isAtMost(6 + 3);
            assertThat(driver.prediction.corrections()).isEqualTo(1);
            Prediction.Correction correction =
                    driver.prediction.lastCorrection().orElseThrow();
            assertThat(List.of(correction.entity(), correction.field(), correction.writer()))
                    .isEqualTo(List.of(car, field, writer));
        }
    }

    @Test
    void aRivalThatEveryonePredictsIsNoCorrectionAndHidesNone() throws Exception {
        try (RaceTrack track = new RaceTrack(4, 100)) {
            Driver driver = track.join();
            Driver rival = track.join();
            Entity rivalCar = rival.car();
            EntityLibrary edit = track.room.simulation().edit();
            edit.set(rivalCar, new Race.Lift());
            rival.steer(0, -1, false);
            track.frames(30);
            assertThat(driver.view.entities().get(rivalCar, Race.Spot.class).y())
                    .isLessThan(driver.log.confirmed.get(rivalCar).y());
            assertThat(driver.prediction.corrections()).isEqualTo(0);

            edit.set(driver.car(), new Race.Spot(5, 0));
            track.frames(15);
            edit.destroy(rivalCar);
            track.frames(15);
            assertThat(driver.prediction.toString())
                    .matches("Predicting \\d+ ticks ahead. Late inputs: 0. Corrections: 1. The last: Spot.x of .*");
            assertThat(driver.prediction.lastCorrection().orElseThrow().entity())
                    .isEqualTo(driver.car());
        }
    }

    private static BooleanSupplier after(boolean edited, BooleanSupplier condition) {
        assertThat(edited).isTrue();
        return condition;
    }

    /** The server's value never changes here, so no delta mentions it. */
    @Test
    void aValueThatOnlyTheClientChangedIsPutBack() throws Exception {
        try (RaceTrack track = new RaceTrack(5, 100)) {
            Driver driver = track.join();
            Entity car = driver.car();
            track.room.simulation().edit().remove(car, Owner.class);
            driver.steer(1, 0, false);
            driver.view.send(new Race.Boost(car));
            track.frames(2);
            assertThat(driver.view.entities().has(car, Race.Boosted.class)).isTrue();
            track.frames(15);

            assertThat(driver.view.entities().has(car, Race.Boosted.class)).isFalse();
            assertThat(driver.view.entities().get(car, Race.Spot.class)).isEqualTo(new Race.Spot(0, 0));
        }
    }

    /** The second message's recipient is destroyed, so both are delivered in the middle of their delta. */
    @Test
    void aMessageFindsWhatTheServerGaveAPredictedEntityInItsTick() throws Exception {
        try (RaceTrack track = new RaceTrack(15, 100)) {
            Driver driver = track.join();
            Entity post = driver.view.entities().with(Race.Post.class).get(0);
            track.room.simulation().submit(new Race.Crash(driver.car(), post));
            track.frames(20);

            assertThat(driver.log.dents).isEqualTo(1);
        }
    }

    @Test
    void aTimedComponentIsObservedOnceAndCountsDownFromThePredictedTick() throws Exception {
        try (RaceTrack track = new RaceTrack(6, 300)) {
            Driver driver = track.join();
            driver.view.send(new Race.Boost(driver.car()));
            track.frames(1);
            int left = driver.view.entities().ticksLeft(driver.car(), Race.Boosted.class);

            assertThat(track.until(() -> !driver.view.entities().has(driver.car(), Race.Boosted.class)))
                    .isEqualTo(left + 1);
            track.frames(60);
            assertThat(driver.log.boosts).isEqualTo(1);
        }
    }

    @Test
    void aCorrectionIsEasedInUnlessItIsATeleport() throws Exception {
        try (RaceTrack track = new RaceTrack(7, 100)) {
            Driver driver = track.join();
            Entity car = driver.car();
            track.room.simulation().edit().set(car, new Race.Spot(1, 0));
            float before = 0;
            for (int frame = 0; frame < 60; frame++) {
                track.frames(1);
                float x = driver.log.blended.get(car).x();
                assertThat(x - before).isIn(Range.closed(0f, 0.25f));
                assertThat(driver.spot().x()).isAnyOf(0f, 1f);
                before = x;
            }
            assertThat(before).isEqualTo(1f);

            track.room.simulation().edit().set(car, new Race.Spot(6, 0));
            track.until(() -> driver.spot().x() == 6);
            assertThat(driver.log.blended.get(car).x()).isEqualTo(6f);
        }
    }

    @Test
    void everyClientPredictsTheLiftButNotAnotherCar() throws Exception {
        try (RaceTrack track = new RaceTrack(8, 200)) {
            Driver driver = track.join();
            Driver other = track.join();
            other.steer(1, 0, false);
            track.frames(40);
            Entity lift = driver.view.entities().with(Race.Lift.class).get(0);
            long predictedTick = driver.view.tickNumber() + driver.prediction.ticksAhead();

            assertThat(driver.view.entities().get(lift, Race.Spot.class).x()).isEqualTo(predictedTick % 100 * 0.013f);
            assertThat(driver.log.confirmed.get(lift).x())
                    .isWithin(1 / 32f)
                    .of(driver.view.tickNumber() % 100 * 0.013f);
            assertThat(driver.view.entities().get(other.car(), Race.Spot.class))
                    .isEqualTo(driver.log.confirmed.get(other.car()));
            assertThat(driver.log.confirmed.get(other.car()).x())
                    .isLessThan(other.spot().x());
        }
    }

    @Test
    void aPostThatMovesOrGoesIsPredictedWithFromThenOn() throws Exception {
        try (RaceTrack track = new RaceTrack(9, 100)) {
            Driver driver = track.join();
            List<Entity> posts = track.room.simulation().entities().with(Race.Post.class);
            track.room.simulation().edit().destroy(posts.get(3));
            track.room.simulation().edit().set(posts.get(0), new Race.Spot(0, 4));
            track.frames(20);
            driver.steer(0, 1, false);
            track.frames(200);

            assertThat(driver.spot().y()).isIn(Range.open(2.5f, 4f));
            assertThat(driver.prediction.lastCorrection()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aRecordingOfPredictingPlayersReplaysWithoutThem(int threads) throws Exception {
        Path file = folder.resolve("race.rec");
        long checksum;
        Race.Rules rapid = new Race.Rules(0, false);
        try (RaceTrack track = new RaceTrack(
                12, 100, rapid, server -> Server.builder(Race.builder(rapid).threads(threads)))) {
            Driver driver = track.join();
            track.join();
            driver.steer(1, 0, true);
            // The gun fires in each tick, so the recording starts from a snapshot in which a predicted spawn waits.
            track.frames(20);
            try (Recording recording = track.room.simulation().record(file)) {
                track.play(300);
                checksum = track.room.simulation().checksum();
            }
        }
        try (Replay replay = Replay.open(file, Race.builder(rapid))) {
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.simulation().checksum()).isEqualTo(checksum);
        }
    }

    @Test
    void nothingHiddenIsSent() throws Exception {
        float nudged = Math.nextUp(1.25f);
        byte[] sent = bytesSent(1.25f, 1.25f);

        assertThat(bytesSent(nudged, 1.25f)).isEqualTo(sent);
        assertThat(bytesSent(1.25f, nudged)).isNotEqualTo(sent);
        assertThat(Bytes.indexOf(sent, bytesOf(RaceTrack.SEED))).isEqualTo(-1);
    }

    private static byte[] bytesSent(float hidden, float shown) throws Exception {
        try (RaceTrack track = trackWithSecret(13, Float.floatToIntBits(hidden))) {
            Driver driver = track.join();
            EntityLibrary edit = track.room.simulation().edit();
            edit.set(driver.car(), new Race.Secret(Float.floatToIntBits(hidden)));
            edit.spawn(new Owner(1), new Race.Spot(hidden, 2), VisibleTo.of(2));
            edit.spawn(new ChildOf(driver.car()), new Race.Spot(hidden, 2), VisibleTo.of(2));
            edit.spawn(new Owner(1), new Race.Spot(shown, 4));
            track.play(100);
            return track.network.toClients.toByteArray();
        }
    }

    private static RaceTrack trackWithSecret(long seed, long secret) throws Exception {
        return new RaceTrack(seed, 100, new Race.Rules(RaceTrack.RULES.reload(), false, secret), options -> options);
    }

    /** The place 0 is in plain sight, and shows that the comparison notices what is sent. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
    void aWaitingCommandIsNotSentIfItsResultWillBeHidden(int place) throws Exception {
        assertThat(Arrays.equals(bytesSentOnBurying(place, 5), bytesSentOnBurying(place, 6)))
                .isEqualTo(place != 0);
    }

    private static byte[] bytesSentOnBurying(int place, long secret) throws Exception {
        try (RaceTrack track = trackWithSecret(place, secret)) {
            Driver driver = track.join();
            track.room.simulation().edit().spawn(new Race.Post(), new Race.Spot(Race.FAR, Race.FAR));
            Entity gun = driver.view.entities().with(Race.Gun.class).get(0);

            driver.view.send(new Race.Bury(driver.car(), gun, place));
            track.frames(20);

            assertThat(track.room.simulation().entities().with(Race.Shot.class)).hasSize(1);
            assertThat(driver.log.added).isEqualTo(place == 0 ? 1 : 0);
            assertThat(driver.prediction.lastFailure()).isEmpty();
            assertThat(driver.view.disconnected()).isEmpty();
            return track.network.toClients.toByteArray();
        }
    }

    private static byte[] bytesOf(long value) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(value)
                .array();
    }

    @Test
    void aClientThatCannotPredictIsToldWhy() throws Exception {
        try (RaceTrack track = new RaceTrack(14, 0)) {
            View.Builder view = RaceView.builder(new RaceView.Log());
            Simulation.Builder bare = Simulation.builder(RaceRegistry.get());

            assertThat(assertThrows(
                            IllegalStateException.class,
                            () -> track.network.client().predict(bare).join(view)))
                    .hasMessageThat()
                    .contains("needs the resource Rules");
            assertThat(assertThrows(
                            IllegalStateException.class,
                            () -> track.network
                                    .client()
                                    .predict(bare)
                                    .lockstep(bare, folder)
                                    .join(view)))
                    .hasMessageThat()
                    .contains("cannot both");
            assertThat(assertThrows(
                            IllegalArgumentException.class,
                            () -> track.network
                                    .client()
                                    .predict(Bazaar.builder())
                                    .join(Bazaar.window(new Bazaar.Diary()))))
                    .hasMessageThat()
                    .contains("has nothing to predict");
            assertThat(track.network
                            .own(track.network.client().predict(bare).watch(view))
                            .prediction()
                            .fallback())
                    .hasValue("This client does not predict.");
        }
    }

    @Test
    void overRealQuicInputShowsBeforeTheServerHasIt() throws Exception {
        try (Server server = Loopback.server(Server.builder(Race.builder(RaceTrack.RULES)))
                        .start();
                Driver driver = new Driver(
                        Loopback.client(server).simulateNetwork(Duration.ofMillis(100), Duration.ofMillis(10), 0.02),
                        RaceTrack.RULES)) {
            Room room = server.open("main");
            Loopback.until(() -> {
                driver.frame();
                return driver.isPredicting();
            });
            Loopback.until(() -> {
                driver.steer(1, 0, true);
                driver.frame();
                return driver.log.bangs > driver.log.echoes && driver.log.echoes > 2;
            });
            driver.steer(0, 0, false);
            Loopback.until(() -> {
                driver.frame();
                return driver.view.entities().with(Race.Shot.class).isEmpty()
                        && room.simulation()
                                        .betweenTicks(() -> room.simulation()
                                                .entities()
                                                .get(driver.car(), Race.Pedal.class)
                                                .inputs())
                                == driver.inputs;
            });
            assertThat(driver.prediction.lastFailure()).isEmpty();
        }
    }
}
