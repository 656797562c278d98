package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.online.SimulatedNetwork.FRAME;
import static dev.mecs.online.SimulatedNetwork.MILLI;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How well a game plays on a path that loses packets or carries little. All times are the simulated clock's. */
class BadPathTest {
    private final SimulatedNetwork network = new SimulatedNetwork(Long.getLong("mecs.seed", 1));
    private final Events events = new Events();
    private final Server.Builder builder =
            Server.builder(Bazaar.builder()).listener(events).updatesPerSecond(30);
    private final List<Long> calledAt = new ArrayList<>();
    private Duration jitterBuffer = Duration.ofMillis(250);
    private Motion motion = Motion.RANDOM;
    private Server server;
    private Room room;
    private Guest guest;
    private Guest[] others = {};

    /** Random values take their four bytes in every delta, and steady motion next to none in a chained one. */
    enum Motion {
        RANDOM,
        STEADY
    }

    /** Rates are for a second. Times are milliseconds, and the delay and the queue are 95th percentiles. */
    private record Play(double states, long delay, long queue, long freeze, long bytes, long deltaBytes) {}

    @AfterEach
    void close() throws Exception {
        network.close();
        assertThat(events.warnings).isEmpty();
    }

    /** Joins a room in which that many entities change in every tick, at a round trip of 100 ms. */
    private void join(int entities) throws IOException {
        join(entities, 100);
    }

    private void join(int entities, int roundTripMillis) throws IOException {
        network.latency = roundTripMillis * MILLI / 2;
        server = network.start(builder);
        room = server.open("main");
        Random random = new Random(1);
        EntityLibrary edit = room.simulation().edit();
        List<Entity> spots = new ArrayList<>();
        for (int i = 0; i < entities; i++) {
            spots.add(edit.spawn(new Bazaar.Spot(0), new Bazaar.Drift(random.nextInt(1 << 20))));
        }
        room.runner().beforeTick(() -> {
            boolean scatters = motion == Motion.RANDOM && room.simulation().tickNumber() % 2 == 0;
            for (int i = 0; scatters && i < entities; i++) {
                edit.set(spots.get(i), new Bazaar.Spot(random.nextInt()));
            }
        });
        guest = network.own(Guest.join(network.client().jitterBuffer(jitterBuffer)));
    }

    private Play play(int seconds) {
        List<Long> delays = new ArrayList<>(List.of(0L));
        List<Long> queues = new ArrayList<>();
        long bytes = network.bytesToClients;
        long deltaBytes = ((LocalView) guest.view).deltaBytes();
        int states = 0;
        long frozen = 0;
        long freeze = 0;
        for (int frame = 0; frame < 60 * seconds; frame++) {
            long tick = guest.view.tickNumber();
            int answered = guest.diary.echoes.size();
            network.frames(1, guest);
            Arrays.stream(others).forEach(Guest::frame);
            frozen = guest.view.tickNumber() == tick ? frozen + FRAME : 0;
            freeze = Math.max(freeze, frozen);
            states += frozen == 0 ? 1 : 0;
            calledAt.subList(answered, guest.diary.echoes.size()).forEach(time -> delays.add(network.now() - time));
            queues.add(network.queueDelay());
            if (frame % 5 == 0) {
                calledAt.add(network.now());
                guest.call();
            }
        }
        return new Play(
                (double) states / seconds,
                percentile95(delays),
                percentile95(queues),
                freeze / MILLI,
                (network.bytesToClients - bytes) / seconds,
                (((LocalView) guest.view).deltaBytes() - deltaBytes) / seconds);
    }

    private static long percentile95(List<Long> nanos) {
        return nanos.stream().sorted().toList().get(nanos.size() * 95 / 100) / MILLI;
    }

    private void checkNothingWasLost() {
        network.until(guest::isAnswered, guest);
        network.converge(room, guest);
        guest.checkCalls();
    }

    @ParameterizedTest
    @CsvSource({
        "2200, 100, 0.02, 200, RANDOM",
        "1500, 80, 0.03, 180, RANDOM",
        "2200, 100, 0.1, 220, RANDOM",
        "2200, 100, 0.25, 300, RANDOM",
        "2200, 100, 0.02, 200, STEADY",
        "1500, 80, 0.03, 180, STEADY",
        "2200, 100, 0.1, 220, STEADY"
    })
    void randomLossCostsNeitherStatesNorARoundTrip(int entities, int roundTrip, double loss, long delay, Motion given)
            throws IOException {
        motion = given;
        network.loss = loss;
        join(entities, roundTrip);
        play(6);
        Play play = play(10);

        assertThat(play.states).isAtLeast(28);
        assertThat(play.delay).isAtMost(delay);
        checkNothingWasLost();
    }

    @Test
    void parityComesAndGoesWithTheLoss() throws IOException {
        join(2200);
        play(1);
        Play clean = play(2);
        network.loss = 0.05;
        play(3);
        Play lossy = play(2);
        network.loss = 0;
        play(30);

        assertThat((double) clean.bytes).isLessThan(1.06 * clean.deltaBytes);
        assertThat(lossy.states).isAtLeast(28);
        assertThat((double) lossy.bytes).isLessThan(1.6 * clean.bytes);
        assertThat((double) play(2).bytes).isLessThan(1.02 * clean.bytes);
    }

    @Test
    void burstsOfLossAreNotTakenForANarrowPath() throws IOException {
        network.loss = 0.1;
        network.burst = 10 * MILLI;
        join(2200);
        play(3);
        assertThat(play(10).states).isAtLeast(24);

        network.burst = 100 * MILLI;
        Play outages = play(15);
        assertThat(outages.states).isAtLeast(24);
        assertThat(outages.delay).isAtMost(400);

        network.bytesPerSecond = 250_000;
        play(6);
        Play narrow = play(10);
        assertThat(narrow.states).isAtLeast(10);
        assertThat(narrow.queue).isAtMost(120);
        checkNothingWasLost();
    }

    @Test
    void inputAndMessagesDoNotWaitForTheStreamToResendThem() throws IOException {
        network.loss = 0.1;
        jitterBuffer = Duration.ZERO;
        join(0);
        play(5);

        assertThat(play(20).delay).isAtMost(185);
        checkNothingWasLost();
    }

    @ParameterizedTest
    @CsvSource({"30000, 300, 0, 120", "30000, 2200, 0, 120", "30000, 300, 0.03, 200", "200000, 2200, 0.03, 100"})
    void aNarrowPathIsFilledAndNothingQueues(int rate, int entities, double loss, long queue) throws IOException {
        network.bytesPerSecond = rate;
        network.loss = loss;
        join(entities);
        play(6);
        Play play = play(15);

        assertThat(play.queue).isAtMost(queue);
        assertThat((double) play.bytes).isAtLeast(0.65 * rate);
        checkNothingWasLost();
    }

    @Test
    void aBottleneckWithAShortBufferIsNotFlooded() throws IOException {
        network.bytesPerSecond = 150_000;
        network.queueBytes = 6000;
        join(2200);
        play(6);
        Play play = play(15);

        assertThat((double) play.bytes).isAtMost(150_000);
        assertThat((double) play.deltaBytes).isAtLeast(0.5 * 150_000);
        checkNothingWasLost();
    }

    @ParameterizedTest
    @ValueSource(ints = {30_000, 150_000})
    void aDownloadAndTheGameShareAPath(int queueBytes) throws IOException {
        network.bytesPerSecond = 300_000;
        network.queueBytes = queueBytes;
        join(2200);
        play(2);
        Download download = new Download(network);
        play(6);
        long before = download.bytes;
        Play shared = play(30);

        assertThat(shared.bytes).isAtLeast(300_000 / 5);
        assertThat((download.bytes - before) / 30).isAtLeast(300_000 / 5);
        assertThat(shared.freeze).isLessThan(1500);

        download.stopped = true;
        play(20);
        assertThat(play(10).queue).isAtMost(150);
    }

    @Test
    void aDownloadsQueueCostsASmallGameNoStates() throws IOException {
        network.bytesPerSecond = 2_000_000;
        network.queueBytes = 400_000;
        join(300, 40);
        play(1);
        new Download(network);
        play(8);
        Play play = play(10);

        assertThat(play.queue).isGreaterThan(100);
        assertThat(play.states).isAtLeast(28);
    }

    @Test
    void twoClientsShareAPathAndNothingQueues() throws IOException {
        network.bytesPerSecond = 300_000;
        join(2200);
        play(3);
        Guest first = guest;
        guest = network.join();
        others = new Guest[] {first};
        play(10);
        long before = ((LocalView) first.view).deltaBytes();
        Play second = play(15);

        assertThat(second.deltaBytes).isAtLeast(300_000 / 4);
        assertThat((((LocalView) first.view).deltaBytes() - before) / 15).isAtLeast(300_000 / 4);
        assertThat(second.queue).isAtMost(150);
    }

    @Test
    void passingDelaysAndALinkThatTurnsBadAreNotTakenForANarrowPath() throws IOException {
        join(2200);
        play(2);
        for (int spike = 0; spike < 3; spike++) {
            network.latency += 30 * MILLI;
            network.frames(30, guest);
            network.latency -= 30 * MILLI;
            assertThat(play(2).states).isAtLeast(29);
            network.stall((400 + 17 * spike) * MILLI);
            play(1);
            assertThat(play(1).states).isAtLeast(29);
        }

        // Loss that begins together with a longer round trip looks like a short buffer that overflows.
        network.latency += 8 * MILLI;
        network.loss = 0.05;
        play(12);
        assertThat(play(10).states).isAtLeast(25);
    }

    @Test
    void aFirstStateThatFillsANarrowPathIsNotTakenForSilence() throws IOException {
        network.bytesPerSecond = 30_000;
        join(2200);
        for (int frame = 0; frame < 60 * 8; frame++) {
            network.frames(1, guest);
            assertThat(guest.client.isConnected()).isTrue();
        }
    }

    @Test
    void lockstepTicksDoNotWaitForTheStreamToResendThem(@TempDir Path folder) throws IOException {
        network.latency = 50 * MILLI;
        network.loss = 0.05;
        room = network.start(builder.lockstep(folder).revealHiddenState()).open("main");
        guest = network.own(Guest.join(network.client().lockstep(Bazaar.builder(), folder)));
        play(10);
        Play play = play(10);

        assertThat(play.delay).isAtMost(200);
        assertThat(play.freeze).isAtMost(100);
        checkNothingWasLost();
    }

    @Test
    void theRateFollowsAPathThatChanges() throws IOException {
        join(1000);
        play(2);
        network.bytesPerSecond = 60_000;
        play(4);
        assertThat(play(5).queue).isAtMost(150);

        network.bytesPerSecond = 0;
        play(8);
        assertThat(play(2).states).isAtLeast(29);

        // A longer route looks like a queue at first.
        network.latency = 150 * MILLI;
        play(8);
        assertThat(play(2).states).isAtLeast(29);
    }

    @Test
    void aLullDoesNotMakeTheServerForgetANarrowPath() throws IOException {
        network.bytesPerSecond = 60_000;
        join(1000);
        play(8);
        List<Entity> drifting = room.simulation().entities().with(Bazaar.Drift.class);
        drifting.forEach(entity -> room.simulation().edit().remove(entity, Bazaar.Drift.class));
        motion = Motion.STEADY;
        play(10);
        motion = Motion.RANDOM;

        assertThat(play(4).queue).isAtMost(200);
    }

    @ParameterizedTest
    @ValueSource(ints = {16_000, 50_000})
    void aCapHoldsAndUpdatesGetFewer(int cap) throws IOException {
        builder.bytesPerSecond(cap);
        join(500);
        play(2);
        Play play = play(10);

        assertThat(play.bytes).isAtMost(cap);
        assertThat(play.bytes).isAtLeast(cap / 2);
        assertThat(play.states).isGreaterThan(1);
        checkNothingWasLost();
    }

    @Test
    void aCapTooLowToPlayIsRefused() {
        assertThat(assertThrows(IllegalArgumentException.class, () -> builder.bytesPerSecond(50)))
                .hasMessageThat()
                .isEqualTo("bytesPerSecond is 50. Give 16000 or more, such as 50_000 for 50 KB/s.");
    }

    @Test
    void aLockstepSnapshotCrossesANarrowPathWithoutFloodingIt(@TempDir Path folder) throws IOException {
        network.latency = 50 * MILLI;
        network.bytesPerSecond = 100_000;
        network.queueBytes = 50_000;
        room = network.start(builder.lockstep(folder).revealHiddenState()).open("main");
        new Random(1).ints(50_000).forEach(x -> room.simulation().edit().spawn(new Bazaar.Spot(x)));
        guest = network.own(Guest.join(network.client().lockstep(Bazaar.builder(), folder)));

        assertThat((double) network.bytesToClients).isLessThan(2.0 * network.toClients.size());
        network.converge(room, guest);
    }

    @Test
    void aClientWhoseAddressKeepsChangingIsNeverFrozenForLong() throws IOException {
        network.loss = 0.02;
        join(300);
        play(1);
        for (int change = 0; change < 20; change++) {
            network.changeAddresses(change % 2 == 0);
            assertThat(play(2).freeze).isLessThan(1500);
        }

        checkNothingWasLost();
        assertThat(events.leaves).isEmpty();
        assertThat(server.stats().connections()).isEqualTo(1);
    }

    @Test
    void messagesThatTakeTheWholeCapDoNotStopUpdates() throws IOException {
        builder.bytesPerSecond(20_000);
        join(10);
        room.runner().beforeTick(() -> room.simulation().submit(new Bazaar.Flood(1, 1)));
        Play play = play(10);

        assertThat(play.bytes).isAtMost(20_500);
        assertThat(play.states).isAtLeast(3);
    }

    @Test
    void anOutageThatPassesKeepsTheConnection() throws IOException {
        join(300);
        play(1);
        network.down = true;
        play(3);
        network.down = false;
        for (int frame = 0; frame < 60; frame++) {
            network.frames(1, guest);
            assertThat(guest.client.isConnected()).isTrue();
        }

        assertThat(play(1).states).isAtLeast(25);
        checkNothingWasLost();
    }
}
