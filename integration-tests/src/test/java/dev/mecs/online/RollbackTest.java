package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import dev.mecs.online.duel.Duel;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lockstep peers that run ahead of the confirmed tick, by default at a round trip of 100 ms. */
class RollbackTest {
    private static final int WINDOW = 8;

    private final List<Peer> peers = new ArrayList<>();
    private SimulatedNetwork network = new SimulatedNetwork(1);
    private Room room;
    private Peer one;
    private Peer two;

    @TempDir
    Path folder;

    private final class Peer {
        final Duel.Log log = new Duel.Log();
        final Client client = network.own(rollback().join(Duel.view(log)));
        final View view = client.view();
        final Simulation confirmed = client.simulation().orElseThrow();

        Peer() throws IOException {
            peers.add(this);
        }

        long lead() {
            return view.tickNumber() - confirmed.tickNumber();
        }

        Duel.Fighter fighter() {
            return all(view.entities(), Duel.Fighter.class).values().stream()
                    .filter(fighter -> fighter.player() == view.player())
                    .findAny()
                    .orElseThrow();
        }

        Map<Entity, Integer> sprites() {
            return Maps.transformValues(all(view.entities(), Duel.Stands.Sprite.class), Duel.Stands.Sprite::id);
        }

        /** Checks what must hold after every frame. */
        void frame() {
            view.update(1.0 / 60);
            assertThat(view.disconnected()).isEmpty();
            assertThat(lead()).isIn(Range.closed(0L, (long) WINDOW));
            Map<Entity, Integer> shots = new HashMap<>();
            all(view.entities(), Duel.Shot.class).forEach((entity, shot) -> shots.put(entity, shot.id()));
            assertThat(shots.values()).containsNoDuplicates();
            assertThat(sprites()).isEqualTo(shots);
            assertThat(log.added.size() - log.removed).isEqualTo(shots.size());
            for (Entity shot : view.entities().with(Duel.Fuse.class)) {
                assertThat(view.entities().children(shot)).hasSize(1);
            }
        }
    }

    private static <T extends Record> Map<Entity, T> all(Entities entities, Class<T> type) {
        return entities.with(type).stream().collect(toMap(entity -> entity, entity -> entities.get(entity, type)));
    }

    private Client.Builder rollback() {
        return network.client().lockstep(Duel.builder(), folder.resolve("peer")).rollback(WINDOW);
    }

    private void start() throws IOException {
        start(1, 100);
    }

    private void start(long seed, int roundTripMillis) throws IOException {
        network = new SimulatedNetwork(seed);
        network.latency = roundTripMillis * SimulatedNetwork.MILLI / 2;
        room = network.start(
                        Server.builder(Duel.builder()).listener(new Events()).lockstep(folder.resolve("server")))
                .open("main");
        one = new Peer();
        two = new Peer();
        play(90);
    }

    private void play(int frames) {
        for (int i = 0; i < frames; i++) {
            network.frames(1);
            peers.forEach(Peer::frame);
        }
    }

    /** Pauses the room, which must leave every peer with just the server's state. */
    private void checkAllEqualTheServer() {
        room.runner().pause();
        play(90);
        Simulation server = room.simulation();
        for (Peer peer : peers) {
            assertThat(peer.confirmed.checksum()).isEqualTo(server.checksum());
            assertThat(peer.view.tickNumber()).isEqualTo(server.tickNumber());
            for (Class<? extends Record> type : List.of(Duel.Fighter.class, Duel.Shot.class, Duel.Fuse.class)) {
                assertThat(all(peer.view.entities(), type)).isEqualTo(all(server.entities(), type));
            }
        }
        room.runner().resume();
    }

    private void checkInputShowsInTheNextFrame() {
        int speed = one.fighter().speed() + 1;
        one.view.send(new Duel.Walk(speed));
        play(1);
        assertThat(one.fighter().speed()).isEqualTo(speed);
    }

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 30, 90, 100})
    void ownInputShowsWithinATickAndOnASteadyPathIsNeverCorrected(int roundTrip) throws IOException {
        start(1, roundTrip);
        Map<Long, Duel.Fighter> onServer = new HashMap<>();
        room.runner()
                .afterTick(() -> all(room.simulation().entities(), Duel.Fighter.class).values().stream()
                        .filter(fighter -> fighter.player() == 1)
                        .forEach(fighter -> onServer.put(room.simulation().tickNumber(), fighter)));
        Map<Long, Duel.Fighter> shown = new HashMap<>();
        for (int frame = 0; frame < 120; frame++) {
            if (frame % 7 < 3) checkInputShowsInTheNextFrame();
            else play(1);
            shown.put(one.view.tickNumber(), one.fighter());
        }
        play(20);

        assertThat(shown.size()).isAtLeast(118);
        assertThat(onServer).containsAtLeastEntriesIn(shown);
        checkAllEqualTheServer();
    }

    @Test
    void aRoundTripBeyondTheWindowDelaysInputByTheRest() throws IOException {
        start(1, 290);
        one.view.send(new Duel.Walk(1));
        play(9);
        assertThat(one.lead()).isEqualTo(WINDOW);
        assertThat(one.fighter().speed()).isEqualTo(0);
        play(3);
        assertThat(one.fighter().speed()).isEqualTo(1);
        checkAllEqualTheServer();
    }

    @Test
    void aShotIsAddedOnceAndHearsItsBurstBeforeItGoes() throws IOException {
        start();
        one.view.send(new Duel.Fire(7, 3));
        play(1);
        assertThat(one.sprites().values()).containsExactly(7);
        play(4);
        assertThat(one.sprites()).isEmpty();
        assertThat(one.log.burst).containsExactly(7);
        assertThat(one.log.fired).isEmpty();
        play(30);

        // The other peer learns of it too late to show it, but its message still finds it.
        for (Peer peer : peers) {
            assertThat(peer.log.added).containsExactly(7);
            assertThat(peer.log.fired).containsExactly(7);
            assertThat(peer.log.burst).containsExactly(7);
            assertThat(peer.view.droppedMessages()).isEqualTo(0);
        }
    }

    @Test
    void aGuessWhoseHandleGoesToAnotherEntityIsNotAddedAgain() throws IOException {
        start();
        two.view.send(new Duel.Fire(2, 1000));
        play(2);
        one.view.send(new Duel.Fire(1, 1000));
        play(1);
        Entity guess = one.sprites().keySet().iterator().next();
        assertThat(one.sprites()).containsExactly(guess, 1);
        play(20);

        assertThat(one.sprites()).containsEntry(guess, 2);
        assertThat(one.sprites().values()).containsExactly(1, 2);
        for (Peer peer : peers) {
            assertThat(peer.log.added).containsExactly(1, 2);
            assertThat(peer.log.tails).isEqualTo(2);
        }
        checkAllEqualTheServer();
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 0", "2, 0, 0", "3, 0.05, 0", "4, 0.05, 30", "5, 0.05, 30", "6, 0.2, 30"})
    void randomPlayEndsEqualToTheServerWithEachMessageHeardOnce(long seed, double loss, int jitter) throws IOException {
        start(seed, 100);
        network.loss = loss;
        network.jitter = jitter * SimulatedNetwork.MILLI;
        Random random = new Random(seed);
        List<Integer> ids = new ArrayList<>();
        for (int frame = 0; frame < 1200; frame++) {
            for (Peer peer : peers) {
                if (random.nextInt(8) == 0) peer.view.send(new Duel.Walk(random.nextInt(5) - 2));
                if (random.nextInt(6) == 0) {
                    ids.add(ids.size());
                    peer.view.send(new Duel.Fire(ids.size() - 1, 1 + random.nextInt(40)));
                }
            }
            if (random.nextInt(100) == 0) room.simulation().edit().spawn(new Duel.Shot(-2 - frame));
            long before = one.view.tickNumber();
            play(1);
            assertThat(one.view.tickNumber()).isAtLeast(before);
        }
        play(120);

        checkAllEqualTheServer();
        for (Peer peer : peers) {
            assertThat(peer.log.resets).isEqualTo(0);
            assertThat(peer.log.added).containsNoDuplicates();
            assertThat(peer.log.fired).containsExactlyElementsIn(ids);
            assertThat(peer.log.burst).containsExactlyElementsIn(ids);
            assertThat(peer.view.droppedMessages()).isEqualTo(0);
        }
    }

    @Test
    void aTickAheadThatThrowsFallsBackToTheConfirmedState() throws IOException {
        start();
        two.view.send(new Duel.Open());
        play(2);
        one.view.send(new Duel.Enter());
        play(1);
        assertThat(one.lead()).isEqualTo(0);
        assertThat(one.log.added).isEmpty();
        play(30);

        assertThat(one.log.added).containsExactly(-1);
        assertThat(one.log.resets).isEqualTo(0);
        checkInputShowsInTheNextFrame();
        checkAllEqualTheServer();
    }

    @Test
    void aPausedRoomShowsItsOwnStateAndKeepsTheInputForLater() throws IOException {
        start();
        room.runner().pause();
        play(60);
        one.view.send(new Duel.Fire(1, 1000));
        play(60);
        assertThat(one.view.tickNumber()).isEqualTo(room.simulation().tickNumber());
        assertThat(one.sprites()).isEmpty();

        room.runner().resume();
        play(20);
        assertThat(one.sprites().values()).containsExactly(1);
        checkInputShowsInTheNextFrame();
        checkAllEqualTheServer();
        assertThat(one.log.resets).isEqualTo(0);
    }

    @Test
    void aPauseShowsNoGuessTwice() throws IOException {
        start();
        one.view.send(new Duel.Fire(1, 12));
        play(8);
        room.runner().pause();
        one.view.send(new Duel.Fire(2, 1000));

        play(60);
        assertThat(one.sprites().values()).containsExactly(2);
        room.runner().resume();
        play(30);

        assertThat(one.log.added).containsExactly(1, 2);
        checkAllEqualTheServer();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void playGoesOnAfterASilenceOrAReconnection(boolean cut) throws IOException {
        start();
        network.down = true;
        if (cut) network.cut();
        one.view.send(new Duel.Fire(1, 1000));
        play(45);

        network.down = false;
        play(300);

        assertThat(one.log.added).containsExactly(1);
        assertThat(one.log.fired).containsExactly(1);
        checkInputShowsInTheNextFrame();
        checkAllEqualTheServer();
        assertThat(one.log.resets).isEqualTo(0);
    }

    @Test
    void aRestoreIsTheOnlyReset() throws IOException {
        start();
        Snapshot earlier = room.simulation().snapshot();
        one.view.send(new Duel.Fire(1, 1000));
        play(20);
        one.view.send(new Duel.Fire(2, 1000));
        play(1);
        room.simulation().restore(earlier);
        play(30);

        assertThat(one.log.resets).isEqualTo(peers.size());
        assertThat(one.sprites().values()).containsExactly(2);
        assertThat(one.log.fired).containsExactly(1, 2);
        checkInputShowsInTheNextFrame();
        checkAllEqualTheServer();
    }

    @Test
    void theLeadFollowsAChangeOfSpeed() throws IOException {
        start();
        room.runner().speed(0.25);
        play(60);
        assertThat(one.lead()).isIn(Range.closed(1L, 3L));
        room.runner().speed(4);
        play(60);
        assertThat(one.lead()).isEqualTo(WINDOW);
        room.runner().speed(1);
        play(60);
        checkInputShowsInTheNextFrame();
        checkAllEqualTheServer();
        assertThat(one.log.resets).isEqualTo(0);
    }

    @Test
    void theLastFrameOfARoomThatEndsIsConfirmed() throws IOException {
        start();
        room.end("Time is up.");
        network.frames(20);
        one.view.update(1.0 / 60);

        assertThat(one.view.disconnected()).hasValue("Time is up.");
        assertThat(one.lead()).isEqualTo(0);
    }

    @Test
    void inputThatIsSubmittedToAPeersSimulationIsNotDiscardedQuietly() throws IOException {
        start();
        one.confirmed.submit(new Duel.Walk(1));
        network.frames(10);
        one.view.update(1.0 / 60);

        assertThat(one.view.disconnected().orElseThrow()).contains("send it from the view");
    }

    @Test
    void aWatcherDoesNotRunAhead() throws IOException {
        start();
        Client watcher = network.own(rollback().watch(Duel.view(new Duel.Log())));
        for (int frame = 0; frame < 30; frame++) {
            play(1);
            watcher.view().update(1.0 / 60);
        }
        assertThat(watcher.view().tickNumber())
                .isEqualTo(watcher.simulation().orElseThrow().tickNumber());
    }

    @Test
    void badOptionsAreRefused() {
        for (int ticks : new int[] {-1, 0, 65}) {
            assertThat(assertThrows(
                            IllegalArgumentException.class,
                            () -> network.client().rollback(ticks)))
                    .hasMessageThat()
                    .isEqualTo("Rollback cannot run " + ticks + " ticks ahead. Give 1 to 64, such as 8.");
        }
        assertThat(assertThrows(
                        IllegalStateException.class,
                        () -> network.client().rollback(WINDOW).join(Duel.view(new Duel.Log()))))
                .hasMessageThat()
                .startsWith("Rollback needs lockstep.");
    }
}
