package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Peers that run the game themselves. */
class LockstepTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();

    @TempDir
    Path folder;

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private Server.Builder builder() {
        return Server.builder(Bazaar.builder()).listener(events).lockstep(folder.resolve("server"));
    }

    private Room open() throws IOException {
        Room room = network.start(builder().revealHiddenState()).open("main");
        room.simulation().edit().spawn(new Bazaar.Spot(0), new Bazaar.Drift(1));
        return room;
    }

    private Guest peer(Bazaar.Quirks quirks) throws IOException {
        return network.own(Guest.join(network.client().lockstep(Bazaar.builder(quirks), folder.resolve("peer"))));
    }

    @Test
    void onlyInputsAndChecksumsTravel() throws Exception {
        Room room = open();
        room.simulation().edit().spawnMany(2000, new Bazaar.Spot(0), new Bazaar.Drift(1));
        Guest guest = peer(new Bazaar.Quirks());
        int before = network.toClients.size();
        guest.call();
        network.frames(100, guest);

        assertThat(network.toClients.size() - before).isLessThan(100 * 25);
        network.converge(room, guest);
        guest.checkCalls();
        assertThat(guest.client.simulation().orElseThrow().checksum())
                .isEqualTo(room.simulation().checksum());
        network.close();
        try (Stream<Path> left = Files.walk(folder)) {
            assertThat(left.filter(Files::isRegularFile)).isEmpty();
        }
    }

    @Test
    void aRollbackIsNoDesyncButOneAlteredFieldIsAndTheRecordingsShowIt() throws IOException {
        Room room = open();
        Bazaar.Quirks quirks = new Bazaar.Quirks();
        Guest stray = peer(quirks);
        Guest steady = peer(new Bazaar.Quirks());
        network.until(() -> room.simulation().tickNumber() == 17, stray, steady);
        Snapshot earlier = room.simulation().snapshot();
        network.until(() -> room.simulation().tickNumber() == 22, stray, steady);
        room.simulation().restore(earlier);
        steady.call();
        network.until(() -> room.simulation().tickNumber() == 23, stray, steady);
        assertThat(stray.reason()).isEmpty();

        quirks.strayAt = 25;
        network.frames(30, stray, steady);
        Path peers = folder.resolve("peer/main-tick25-player1.rec");
        Path servers = folder.resolve("server/main-tick25-server.rec");
        assertThat(stray.reason())
                .startsWith("Desync in tick 25: the checksum is not the server's. This peer's recording is " + peers);
        assertThat(events.desyncs).containsExactly(25L);
        assertThat(events.warnings)
                .containsExactly("Room main: Player 1 desynced in tick 25. The server's recording is " + servers + ".");
        Desync desync = Desync.between(servers, peers).orElseThrow();
        assertThat(desync.tickNumber()).isEqualTo(25);
        assertThat(desync.toString()).contains("Spot.x");
        network.converge(room, steady);
    }

    @Test
    void aDesyncAtTheEndOfARecordedStretchIsStillFound() throws IOException {
        Room room = open();
        Bazaar.Quirks quirks = new Bazaar.Quirks();
        quirks.strayAt = 7200;
        network.latency = 100 * SimulatedNetwork.MILLI;
        Guest stray = peer(quirks);
        network.until(() -> room.simulation().tickNumber() > 7000, stray);
        network.until(() -> !events.desyncs.isEmpty(), stray);

        assertThat(Desync.between(
                                folder.resolve("server/main-tick7200-server.rec"),
                                folder.resolve("peer/main-tick7200-player1.rec"))
                        .orElseThrow()
                        .tickNumber())
                .isEqualTo(7200);
    }

    @Test
    void aTickThatThrowsOnOnePeerAloneIsADesync() throws IOException {
        open();
        Bazaar.Quirks quirks = new Bazaar.Quirks();
        quirks.failAt = 20;
        Guest guest = peer(quirks);
        network.frames(40, guest);

        assertThat(guest.reason()).startsWith("Desync in tick 20: it failed here alone.");
        assertThat(events.desyncs).containsExactly(20L);
    }

    @Test
    void aGameWithSecretsIsToldThatLockstepHidesNothing() throws IOException {
        Server server = network.start(Server.builder(room -> Bazaar.builder()).lockstep(folder));
        assertThrows(RefusedException.class, () -> server.open("main"));
        server.close();
        assertThat(assertThrows(RefusedException.class, () -> network.start(builder())))
                .hasMessageThat()
                .startsWith(
                        "Lockstep hides nothing: every peer would have what is hidden by Purse, Secret, Gait, Watch.");
    }

    @Test
    void bothEndsMustUseOneMode() throws IOException {
        open();
        assertThat(assertThrows(RefusedException.class, network::join))
                .hasMessageThat()
                .contains("runs in lockstep");
    }

    @Test
    void aRestoreLosesNoMessageThatThePeerHadYetToShow() throws IOException {
        Room room = open();
        Guest guest = peer(new Bazaar.Quirks());
        guest.call();
        network.frames(5);
        room.simulation().restore(room.simulation().snapshot());
        network.frames(5);
        network.frames(20, guest);
        guest.checkCalls();
    }

    @Test
    void aRestartLosesNoMessageThatIsSentBeforeThePeerReturns() throws IOException {
        Server.Builder builder = builder().revealHiddenState().saveIn(folder);
        Server first = network.start(builder);
        Guest guest = peer(new Bazaar.Quirks());
        first.close();
        Room room = network.start(builder).open("main");
        room.simulation().submit(new Bazaar.Flood(1, 1));
        network.until(guest.client::isConnected, guest);
        network.frames(30, guest);
        assertThat(guest.diary.essays).containsExactly("x");
        network.converge(room, guest);
    }

    @Test
    void aPeerWhoseViewCannotStartLeavesNoRecording() throws IOException {
        open().simulation().edit().spawnMany(20_000, new Bazaar.Spot(0), new Bazaar.Drift(1));
        Client.Builder client = network.client().lockstep(Bazaar.builder(), folder.resolve("peer"));
        View.Builder tooSmall = Bazaar.window(new Bazaar.Diary()).memoryLimit(64 << 10);

        assertThrows(IllegalStateException.class, () -> client.join(tooSmall));

        assertThat(folder.resolve("peer").toFile().list()).isEmpty();
    }

    @Test
    void aRoomThatCannotBeResumedLeavesNoRecording() throws IOException {
        Server.Builder builder = builder().revealHiddenState().saveIn(folder);
        Server first = network.start(builder);
        peer(new Bazaar.Quirks());
        first.close();
        Path file = folder.resolve("room-main.save");
        SnapshotData save = SnapshotData.read(file);
        SavedRoom room = SavedRoom.decode(save.seats());
        SavedRoom twoInOneSeat =
                new SavedRoom(Collections.nCopies(2, room.seats().get(0)), room.numbers(), false);
        save.withSeats(twoInOneSeat.encode()).writeTo(file);

        assertThat(network.start(builder).rooms()).isEmpty();

        assertThat(folder.resolve("server").toFile().list()).isEmpty();
    }

    @Test
    void onePlayersBurstOfInputDropsNoPeer() throws IOException {
        Room room =
                network.start(builder().revealHiddenState().maxBacklog(10_000)).open("main");
        Guest eager = peer(new Bazaar.Quirks());
        Guest other = peer(new Bazaar.Quirks());
        for (int i = 0; i < 2000; i++) {
            eager.call();
        }
        network.frames(30, eager, other);
        network.converge(room, eager, other);
        eager.checkCalls();
    }

    @Test
    void aPeerThatWasStalledCatchesUpOverSeveralFrames() throws IOException {
        Room room = open();
        Bazaar.Quirks quirks = new Bazaar.Quirks();
        Guest guest = peer(quirks);
        network.frames(10, guest);
        network.frames(200);
        long before = guest.view.tickNumber();
        quirks.inTick = () -> network.stall(5 * SimulatedNetwork.MILLI);
        guest.view.update(0.016);

        assertThat(guest.view.tickNumber() - before).isIn(Range.closed(10L, 11L));
        quirks.inTick = () -> {};
        network.converge(room, guest);
    }
}
