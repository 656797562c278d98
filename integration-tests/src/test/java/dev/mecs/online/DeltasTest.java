package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.ChildOf;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.view.LocalView;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that replication has had in other engines, and what must never be on the wire. */
class DeltasTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private Server server;
    private Room room;
    private EntityLibrary world;

    @BeforeEach
    void open() throws IOException {
        server = network.start(Server.builder(Bazaar.builder()).listener(events));
        room = server.open("main");
        world = room.simulation().edit();
    }

    @AfterEach
    void close() throws Exception {
        network.close();
        assertThat(events.warnings).isEmpty();
    }

    @Test
    void changesShowAfterAnyTimeAndALargeDeltaAfterManySmallOnesIsAppliedOnce() throws IOException {
        Entity idle = world.spawn(new Bazaar.Spot(1));
        Guest guest = network.join();
        for (int tick : new int[] {40_000, 70_000}) {
            while (room.simulation().tickNumber() < tick) {
                network.pass(100 * SimulatedNetwork.FRAME);
                guest.frame();
            }
            world.set(idle, new Bazaar.Spot(tick));
            network.frames(10, guest);
            assertThat(guest.view.entities().get(idle, Bazaar.Spot.class).x()).isEqualTo(tick);
        }
        guest.diary.added.clear();
        int before = network.toClients.size();
        List<Entity> crowd = new Random(1)
                .ints(4000)
                .mapToObj(x -> world.spawn(new Bazaar.Spot(x)))
                .toList();
        network.frames(30, guest);

        assertThat(network.toClients.size() - before).isGreaterThan(20_000);
        assertThat(guest.diary.added).isEqualTo(crowd);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aValueThatChangedBackEndsRightInEitherOrder(boolean reversed) throws IOException {
        Entity entity = world.spawn(new Bazaar.Spot(10));
        Guest guest = network.own(Guest.join(network.client().jitterBuffer(Duration.ZERO)));
        network.frames(30, guest);
        List<Runnable> held = new ArrayList<>();
        network.interceptor = (datagram, delivery) -> datagram[0] == 0 || held.add(delivery);
        for (int x : new int[] {20, 30, 20, 10}) {
            world.set(entity, new Bazaar.Spot(x));
            network.frames(1, guest);
        }
        assertThat(held).hasSize(4);

        held.get(reversed ? 3 : 1).run();
        guest.frame();
        assertThat(guest.view.entities().get(entity, Bazaar.Spot.class).x()).isEqualTo(reversed ? 10 : 30);
        held.get(reversed ? 1 : 3).run();
        guest.frame();

        assertThat(guest.view.tickNumber()).isEqualTo(room.simulation().tickNumber());
        assertThat(guest.view.entities().get(entity, Bazaar.Spot.class).x()).isEqualTo(10);
    }

    @Test
    void aHandleIsNotAliveUntilItsEntityIsInSight() throws IOException {
        world.destroy(world.spawn(new Bazaar.Spot(0)));
        Entity target = world.spawn(new Bazaar.Spot(7), new VisibleTo(0));
        Entity holder = world.spawn(new Bazaar.Aim(target));
        Guest guest = network.join();
        for (int tick = 0; tick < 15; tick++) {
            network.frames(1, guest);
            assertThat(guest.view.entities().get(holder, Bazaar.Aim.class).target())
                    .isEqualTo(target);
            assertThat(guest.view.entities().isAlive(target)).isFalse();
        }
        world.set(target, new VisibleTo(1));
        network.frames(5, guest);

        assertThat(guest.view.entities().get(target, Bazaar.Spot.class).x()).isEqualTo(7);
        assertThat(guest.view.entities().referrers(target, Bazaar.Aim.class)).containsExactly(holder);
    }

    @Test
    void descendantsAtAnyDepthAreHiddenAndAppearWithTheirAncestor() throws IOException {
        Entity root = world.spawn(new Bazaar.Spot(0), VisibleTo.of(2));
        Entity leaf = root;
        for (int depth = 0; depth < 20_000; depth++) {
            leaf = world.spawn(new ChildOf(leaf), new Bazaar.Spot(0));
        }
        Guest guest = network.join();
        assertThat(guest.view.entities().with(Bazaar.Spot.class)).isEmpty();

        world.set(root, VisibleTo.of(1));
        network.until(() -> guest.diary.added.size() == 20_001, guest);
        world.set(root, VisibleTo.of());
        world.remove(leaf, ChildOf.class);
        network.until(() -> !guest.view.entities().isAlive(root), guest);

        assertThat(guest.view.entities().with(Bazaar.Spot.class)).containsExactly(leaf);
    }

    @Test
    void aClientThatReturnsIsTheSamePlayerAndLosesWhatWentMeanwhile() throws IOException {
        Entity gone = world.spawn(new Bazaar.Spot(1));
        Entity kept = world.spawn(new Bazaar.Spot(2), new Bazaar.Shield());
        Guest guest = network.join();
        network.frames(10, guest);
        guest.call();
        network.down = true;
        network.frames(60 * 12, guest);
        assertThat(guest.client.isConnected()).isFalse();
        guest.call();
        world.destroy(gone);
        world.remove(kept, Bazaar.Shield.class);
        guest.diary.added.clear();
        network.down = false;
        Guest newcomer = network.join();
        network.until(guest::isAnswered, guest, newcomer);

        assertThat(List.of(guest.view.player(), newcomer.view.player()))
                .containsExactly(1, 2)
                .inOrder();
        assertThat(guest.view.entities().with(Bazaar.Spot.class)).containsExactly(kept);
        assertThat(guest.view.entities().has(kept, Bazaar.Shield.class)).isFalse();
        assertThat(guest.diary.added).isEmpty();
        assertThat(events.leaves).isEmpty();
        guest.checkCalls();
    }

    @Test
    void aClientThatStaysAwayLosesItsSeatAndBothEndsSaySo() throws IOException {
        Guest patient = network.own(Guest.join(network.client().reconnectFor(Duration.ofMinutes(5))));
        Guest usual = network.join();
        network.down = true;
        network.frames(60 * 55, patient, usual);
        assertThat(usual.reason()).isEqualTo("The server did not answer in 10 s.");
        assertThat(events.leaves).contains("1: The connection was lost, and not made again in 30 s.");
        assertThat(world.singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(2, 2));

        network.down = false;
        network.until(() -> !patient.reason().isEmpty(), patient);
        assertThat(patient.reason()).isEqualTo("This client's seat has been given up.");
    }

    @Test
    void aViewThatStopsReadingHoldsLittleAndCatchesUp() throws IOException {
        Entity mover = world.spawn(new Bazaar.Spot(0), new Bazaar.Drift(1));
        Guest asleep = network.join();
        Guest awake = network.join();
        long readBefore = ((LocalView) asleep.view).deltaBytes();
        network.frames(10_000, awake);
        assertThat(awake.view.entities().get(mover, Bazaar.Spot.class).x()).isGreaterThan(9_990);

        asleep.frame();
        assertThat(((LocalView) asleep.view).deltaBytes() - readBefore)
                .isLessThan(((LocalView) awake.view).deltaBytes() / 20);
        network.converge(room, asleep, awake);
    }

    @Test
    void messagesThatNobodyReadsEndThatClientAlone() throws IOException {
        Guest asleep = network.join();
        Guest awake = network.join();
        for (int i = 0; i < 100; i++) {
            room.simulation().submit(new Bazaar.Flood(1, 100));
            room.simulation().submit(new Bazaar.Flood(2, 100));
            network.frames(1, awake);
        }
        network.frames(30, awake);

        assertThat(asleep.reason()).startsWith("More than 4 MiB of messages were waiting for this view.");
        assertThat(awake.diary.essays).hasSize(10_000);
        assertThat(room.players().keySet()).containsExactly(2);
    }

    @Test
    void theLargestMessageArrivesAndALargerOneFailsAtTheCall() throws IOException {
        Guest guest = network.join();
        guest.view.send(new Bazaar.Essay("a".repeat(510)));
        assertThrows(IllegalArgumentException.class, () -> guest.view.send(new Bazaar.Essay("b".repeat(511))));
        guest.view.send(new Bazaar.Essay("c"));
        network.frames(10, guest);

        assertThat(guest.diary.essays).containsExactly("a".repeat(510), "c").inOrder();
    }

    @Test
    void whatTheServerWouldRefuseFailsAtTheCall() throws IOException {
        Guest guest = network.join();
        assertThat(assertThrows(
                        IllegalArgumentException.class, () -> guest.view.send(new Bazaar.Bid(Float.NaN, 0, ""))))
                .hasMessageThat()
                .isEqualTo("Bid.price is NaN, but input must be finite.");
        assertThat(assertThrows(IllegalArgumentException.class, () -> guest.view.send(new Bazaar.Echo(1))))
                .hasMessageThat()
                .isEqualTo("A player may not send Echo, which is not @Message(input = true).");
        guest.call();
        network.until(guest::isAnswered, guest);
        guest.checkCalls();
    }

    @Test
    void aDeltaForAClosedViewIsDroppedQuietlyAndItsLastInputCounts() throws IOException {
        Guest guest = network.join();
        Guest other = network.join();
        List<Runnable> held = new ArrayList<>();
        network.interceptor = (datagram, delivery) -> !held.add(delivery);
        network.frames(3, guest);
        List<Bazaar.Echo> echoes = new ArrayList<>();
        room.runner().afterTick(() -> echoes.addAll(room.simulation().report().sent(Bazaar.Echo.class)));
        guest.call();
        guest.close();
        List.copyOf(held).forEach(Runnable::run);
        network.frames(3, other);

        assertThat(echoes).containsExactly(new Bazaar.Echo(1));
        assertThat(events.leaves).containsExactly("1: The view was closed.");
        network.converge(room, other);
    }

    @Test
    void aRestoreResetsTheViewOnceThoughDatagramsAreLost() throws IOException {
        Entity entity = world.spawn(new Bazaar.Spot(0), new Bazaar.Drift(1));
        Guest guest = network.join();
        network.frames(17, guest);
        Snapshot earlier = room.simulation().snapshot();
        network.frames(100, guest);
        network.loss = 0.5;
        guest.diary.added.clear();
        room.simulation().restore(earlier);
        network.frames(20, guest);
        network.converge(room, guest);

        assertThat(guest.diary.added).containsExactly(entity);
    }

    @Test
    void aStateOfMegabytesArrivesThroughLoss() throws IOException {
        world.spawnMany(150_000, new Bazaar.Spot(3), new Bazaar.Drift(0));
        network.loss = 0.25;
        network.latency = 20 * SimulatedNetwork.MILLI;
        Guest guest = network.join();

        assertThat(guest.view.entities().with(Bazaar.Spot.class)).hasSize(150_000);
        // Only what was lost is sent again.
        assertThat((double) network.toClients.size()).isLessThan(1.5 * ((LocalView) guest.view).deltaBytes());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void hiddenStateChangesNoByteOnTheWire(boolean chained) throws Exception {
        byte[] plain = bytesSeenByPlayerOne(0, 0, chained);
        assertThat(bytesSeenByPlayerOne(5, 0, chained)).isEqualTo(plain);
        assertThat(bytesSeenByPlayerOne(0, 5, chained)).isNotEqualTo(plain);
    }

    /** Two games that differ in what player 1 may not see, or in what it may. */
    private static byte[] bytesSeenByPlayerOne(int hidden, int visible, boolean chained) throws Exception {
        try (SimulatedNetwork own = new SimulatedNetwork(7)) {
            own.loss = 0.1;
            Simulation sim =
                    own.start(Server.builder(Bazaar.builder())).open("main").simulation();
            EntityLibrary edit = sim.edit();
            Entity mine = edit.spawn(new Owner(1), new Bazaar.Purse(0), new Bazaar.Secret(hidden));
            Entity theirs = edit.spawn(new Owner(2), new Bazaar.Spot(0), new Bazaar.Purse(hidden));
            Entity fogged = edit.spawn(new VisibleTo(2), new Bazaar.Spot(hidden), new Bazaar.Drift(hidden));
            Entity shelter = edit.spawn(new VisibleTo(2));
            Entity carried = edit.spawn(new ChildOf(fogged), new Bazaar.Spot(hidden), new Bazaar.Drift(hidden));
            edit.spawn(new ChildOf(carried), new VisibleTo(1), new Bazaar.Spot(0), new Bazaar.Drift(hidden));
            edit.spawnMany(chained ? 1000 : 0, new Bazaar.Spot(0), new Bazaar.Drift(1000));
            Guest guest = own.join();
            for (int i = 0; i < 60; i++) {
                edit.set(mine, new Bazaar.Purse((long) visible * i));
                edit.set(mine, new Bazaar.Secret((long) hidden * i));
                edit.set(theirs, new Bazaar.Purse((long) hidden * i));
                sim.submit(new Bazaar.Flood(2, hidden));
                if (hidden > 0 && i % 2 == 0) {
                    edit.set(carried, new ChildOf(shelter));
                    edit.set(fogged, new Bazaar.Shield());
                    edit.set(theirs, new Bazaar.Secret(i));
                } else if (hidden > 0) {
                    edit.set(carried, new ChildOf(fogged));
                    edit.remove(fogged, Bazaar.Shield.class);
                    edit.remove(theirs, Bazaar.Secret.class);
                }
                own.frames(1, guest);
            }
            assertThat(own.chainedDeltas > 0).isEqualTo(chained);
            return own.toClients.toByteArray();
        }
    }
}
