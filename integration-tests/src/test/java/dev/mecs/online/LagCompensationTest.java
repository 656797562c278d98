package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.online.SimulatedNetwork.FRAME;
import static dev.mecs.online.SimulatedNetwork.MILLI;

import dev.mecs.online.range.Range;
import dev.mecs.online.range.Range.Drift;
import dev.mecs.online.range.Range.Score;
import dev.mecs.online.range.Range.Spot;
import dev.mecs.online.range.RangeBot;
import dev.mecs.online.range.RangeView;
import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.impair.Relay;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shots at moving targets that are under the crosshair, at a round trip of 200 ms. */
class LagCompensationTest {
    private static final int SHOTS = 400;

    /** Frames do not keep step with ticks, so every share between two ticks comes up. */
    private static final long FRAME_NANOS = 11 * MILLI;

    private final RangeView.Trigger trigger = new RangeView.Trigger();
    private SimulatedNetwork network = new SimulatedNetwork(1);
    private Simulation sim;
    private Client client;
    private boolean lockstep;
    private int clamped;

    @TempDir
    Path folder;

    enum Player {
        PLAIN,
        PREDICTING,
        BOT,
        LOCKSTEP,
        ROLLBACK
    }

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private void join(Player player, long seed, int roundTripMillis, int updatesPerSecond) throws IOException {
        network = new SimulatedNetwork(seed);
        network.latency = roundTripMillis * MILLI / 2;
        Server.Builder server = Server.builder(Range.builder().seed(seed)).updatesPerSecond(updatesPerSecond);
        lockstep = player == Player.LOCKSTEP || player == Player.ROLLBACK;
        if (lockstep) server.lockstep(folder.resolve("server"));
        sim = network.start(server).open("main").simulation();
        sim.profile(report -> clamped += report.clampedInputs());
        // A lockstep peer so starts from a snapshot with a history.
        network.pass(30 * FRAME);
        Client.Builder builder = network.client();
        if (player == Player.PREDICTING) builder.predict(Range.builder());
        if (lockstep) builder.lockstep(Range.builder(), folder.resolve("peer"));
        if (player == Player.ROLLBACK) builder.rollback(20);
        client = network.own(
                builder.join(player == Player.BOT ? RangeBot.builder(trigger) : RangeView.builder(trigger)));
        frames(300);
    }

    private void frames(int count) {
        for (int i = 0; i < count; i++) {
            network.pass(FRAME_NANOS);
            client.view().update(FRAME_NANOS / 1e9);
        }
    }

    private void fire(int shots) {
        trigger.rounds = shots;
        frames(shots + 300);
        assertThat(client.view().disconnected()).isEmpty();
    }

    private Entity shooter() {
        return sim.entities().with(Score.class).get(0);
    }

    private Score score() {
        return sim.betweenTicks(() -> sim.entities().get(shooter(), Score.class));
    }

    private int uncompensatedHits() {
        return sim.betweenTicks(
                () -> sim.entities().singleton(Range.Uncompensated.class).hits());
    }

    private void checkReplay(Path file) throws IOException {
        try (Replay replay = Replay.open(file, Range.builder())) {
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.simulation().entities().get(shooter(), Score.class))
                    .isEqualTo(score());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PLAIN, 1, 60, 0",
        "PLAIN, 2, 20, 0",
        "PLAIN, 3, 20, 0.05",
        "PREDICTING, 4, 60, 0",
        "PREDICTING, 5, 20, 0.05",
        "BOT, 6, 20, 0.05",
        "LOCKSTEP, 7, 60, 0.05",
        "ROLLBACK, 12, 60, 0",
        "ROLLBACK, 13, 60, 0.05"
    })
    void everyShotHitsAndTheRecordingReplays(Player player, long seed, int updatesPerSecond, double loss)
            throws IOException {
        join(player, seed, 200, updatesPerSecond);
        network.loss = loss;
        network.jitter = loss > 0 ? 30 * MILLI : 0;
        // A lockstep room is recorded already, and its peer compares every tick's checksum.
        Recording recording = lockstep ? null : sim.record(folder.resolve("shots"), 100, 64);

        fire(SHOTS);

        assertThat(score()).isEqualTo(new Score(SHOTS, SHOTS));
        assertThat(uncompensatedHits()).isLessThan(SHOTS / (player == Player.ROLLBACK ? 4 : 20));
        assertThat(clamped).isEqualTo(0);
        if (recording != null) {
            recording.close();
            checkReplay(folder.resolve("shots"));
        }
    }

    /** Until the peer has measured the shorter round trip, its shots reach the server before the ticks that it saw. */
    @Test
    void withRollbackAShotThatComesEarlyWaitsForItsTick() throws IOException {
        join(Player.ROLLBACK, 13, 200, 60);
        network.latency -= 30 * MILLI;

        fire(100);

        assertThat(score()).isEqualTo(new Score(100, 100));
        assertThat(clamped).isEqualTo(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 60})
    void aPredictingClientFindsTheSameHitsAtOnce(int updatesPerSecond) throws IOException {
        join(Player.PREDICTING, 8, 200, updatesPerSecond);
        long corrections = client.prediction().corrections();

        trigger.rounds = 1;
        frames(3);
        assertThat(client.view().entities().get(shooter(), Score.class)).isEqualTo(new Score(1, 1));
        assertThat(score()).isEqualTo(new Score(0, 0));
        fire(SHOTS - 1);

        assertThat(score()).isEqualTo(new Score(SHOTS, SHOTS));
        assertThat(client.prediction().corrections()).isEqualTo(corrections);
    }

    @Test
    void aPredictingClientForgetsWhereATargetLeftItsSight() throws IOException {
        join(Player.PREDICTING, 14, 200, 20);
        Entity target = sim.edit().spawn(new Spot(0, -100));
        frames(30);
        sim.edit().set(target, new VisibleTo(0));
        frames(30);
        // It is near enough to its old place to be blended with that.
        sim.edit().set(target, new Spot(Range.TELEPORT, -100));
        frames(30);
        sim.edit().remove(target, VisibleTo.class);
        long corrections = client.prediction().corrections();

        // Some of these shots are fired in the frames in which it comes back.
        for (int frame = 0; frame < 30; frame++) {
            frames(1);
            if (client.view().entities().isAlive(target)) {
                client.view().send(new Range.Shoot(shooter(), target, Range.TELEPORT, -100));
            }
        }
        frames(60);

        assertThat(score().hits()).isAtLeast(5);
        assertThat(score().hits()).isEqualTo(score().shots());
        assertThat(client.prediction().corrections()).isEqualTo(corrections);
    }

    @Test
    void whatTheSenderPredictsIsHitWhereItWasDrawnAhead() throws IOException {
        join(Player.PREDICTING, 9, 200, 20);
        Drift drift = new Drift(Range.SPEED, 0);
        sim.betweenTicks(() -> {
            sim.edit().spawn(new Spot(0, -100), drift, new Range.Lift());
            sim.edit().spawn(new Spot(0, -200), drift, new Owner(client.view().player()));
            sim.edit().spawn(new Spot(0, -300), drift, new ChildOf(shooter()));
            sim.edit().spawn(new Spot(0, -400), drift, new Owner(client.view().player() + 1));
        });
        frames(200);

        fire(SHOTS);

        assertThat(score()).isEqualTo(new Score(SHOTS, SHOTS));
    }

    @Test
    void aClaimOlderThanTheHistoryGetsItsOldestTick() throws IOException {
        join(Player.PLAIN, 10, 1400, 20);
        // Its coordinate is the number of ticks since this one.
        long start = sim.tickNumber();
        Entity target = sim.edit().spawn(new Spot(0, -100), new Drift(1, 0));
        frames(200);
        Spot drawn = client.view().entities().get(target, Spot.class);

        try (Recording recording = sim.record(folder.resolve("late"))) {
            client.view().send(new Range.Shoot(shooter(), target, drawn.x(), drawn.y()));
            frames(200);
            recording.flush();
        }

        Range.Found found = sim.entities().singleton(Range.Found.class);
        assertThat(found.x()).isEqualTo((float) (found.tick() - 1 - Range.HISTORY - start));
        assertThat(found.x()).isGreaterThan(drawn.x() + 10);
        assertThat(score()).isEqualTo(new Score(1, 0));
        assertThat(clamped).isEqualTo(1);
        checkReplay(folder.resolve("late"));
    }

    @Test
    void aLocalViewHitsWhatItDrewHoweverTheTicksFall() {
        sim = network.own(Range.builder().build());
        View view = network.own(RangeView.builder(trigger).join(sim));
        Random random = new Random(11);
        trigger.rounds = SHOTS;

        while (trigger.rounds > 0) {
            view.update(random.nextDouble(0.02));
            // A teleport is drawn without blending, and the host's edits count as part of the tick before.
            if (random.nextInt(10) == 0) sim.edit().spawn(new Spot(-500, 0));
            sim.advance(random.nextInt(3));
            if (trigger.rounds % 100 == 50) {
                sim.reload(Range.builder());
                view.reload(RangeView.builder(trigger));
            }
            if (random.nextInt(5) == 0) {
                Entity target = sim.entities().with(Range.Swerving.class).get(random.nextInt(Range.TARGETS));
                sim.tick();
                sim.betweenTicks(() -> sim.edit().set(target, new Spot(random.nextInt(1000), 0)));
            }
        }
        sim.tick();

        assertThat(score()).isEqualTo(new Score(SHOTS, SHOTS));
    }

    /** A stall of this machine may push a few shots out of the history, which is a second long. */
    @Test
    void overQuic() throws IOException {
        try (Server server = Loopback.server(Server.builder(Range.builder())).start();
                Relay relay = new Relay(server.address(), Conditions.of(100 * MILLI, 10 * MILLI, 0.01));
                Client player = Client.builder(relay.address())
                        .pin(server.fingerprint())
                        .timeout(Duration.ofSeconds(60))
                        .predict(Range.builder())
                        .join(RangeView.builder(trigger))) {
            sim = server.open("main").simulation();
            long[] last = {System.nanoTime()};
            Runnable frame = () -> {
                long now = System.nanoTime();
                player.view().update((now - last[0]) / 1e9);
                last[0] = now;
            };
            Loopback.until(() -> {
                frame.run();
                return player.prediction().fallback().isEmpty() && player.view().tickNumber() > 120;
            });
            try (Recording recording = sim.record(folder.resolve("quic"))) {
                trigger.rounds = SHOTS;
                Loopback.until(() -> {
                    frame.run();
                    return score().shots() == SHOTS;
                });
                recording.flush();
            }
            server.open("main").runner().pause();

            assertThat(score().hits()).isAtLeast(SHOTS * 99 / 100);
            assertThat(uncompensatedHits()).isLessThan(SHOTS / 20);
            checkReplay(folder.resolve("quic"));
        }
    }
}
