package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.Owner;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.protocol.RecordKind;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import dev.mecs.runtime.schema.ViewMirror;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A player's number or seat that passes from one client to another. */
class HandoffTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private final Server.Builder builder = Server.builder(Bazaar.builder()).listener(events);

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    /** Player 1 calls and leaves, in the room's next turn. */
    private void callAndLeave() {
        Stranger leaver = new Stranger(network.transport());
        leaver.say(
                RecordKind.HELLO,
                Stranger.hello("main", false, Stranger.manifest()).encode());
        network.until(leaver::isWelcome);
        network.frames(2);
        leaver.say(RecordKind.INPUT, leaver.frame(1, new Bazaar.Call(1)));
        leaver.connection.close(CloseReason.of("Bye."));
    }

    private void checkNewcomerGetsNothingOfIt() throws IOException {
        Guest newcomer = network.join();
        network.frames(10, newcomer);
        assertThat(newcomer.view.player()).isEqualTo(1);
        assertThat(newcomer.diary.echoes).isEmpty();
    }

    @Test
    void aNewcomerGetsNothingThatWasMeantForTheLastPlayerOfItsNumber() throws IOException {
        network.start(builder.maxPlayersPerRoom(1)).open("main");
        network.pass(SimulatedNetwork.MILLI);
        callAndLeave();
        checkNewcomerGetsNothingOfIt();
    }

    @Test
    void norAfterTheRoomWasPutAway(@TempDir Path folder) throws IOException {
        Server server =
                network.start(builder.maxPlayersPerRoom(1).saveIn(folder).holdEmptyRooms(Duration.ZERO));
        callAndLeave();
        network.until(() -> server.rooms().isEmpty());
        checkNewcomerGetsNothingOfIt();
    }

    @Test
    void norAnOwnedComponentInASlowRoom() throws IOException {
        Room room = network.start(builder.maxPlayersPerRoom(1)).open("main");
        Guest leaver = network.join();
        room.simulation()
                .edit()
                .set(room.simulation().entities().with(Owner.class).get(0), new Bazaar.Purse(7));
        room.runner().speed(0.05);
        leaver.close();
        assertThat(network.join().view.entities().with(Bazaar.Purse.class)).isEmpty();
    }

    @Test
    void aNumberThatIsGivenUpDuringATickRestsForTwoMore() throws IOException {
        Bazaar.Quirks quirks = new Bazaar.Quirks();
        Room room = network.start(Server.builder(Bazaar.builder(quirks)).maxPlayersPerRoom(1))
                .open("main");
        View bot = View.builder(ViewMirror.plainView(room.simulation().game())).join(room.simulation());
        network.frames(2);
        room.runner().speed(0.05);
        CompletableFuture<Void> left = new CompletableFuture<>();
        left.thenRun(bot::close);
        quirks.inTick = () -> left.complete(null);
        network.until(left::isDone);
        long tick = room.simulation().tickNumber();
        assertThat(network.join().view.tickNumber()).isAtLeast(tick + 2);
    }

    @Test
    void aPausedRoomReplacesAPlayerAtOnce() throws IOException {
        Room room = network.start(builder.maxPlayersPerRoom(1)).open("main");
        Guest leaver = network.join();
        room.runner().pause();
        leaver.close();
        assertThat(network.join().view.player()).isEqualTo(1);
    }

    @Test
    void aBotThatJoinsAResumedRoomTakesNoSavedSeat(@TempDir Path folder) throws IOException {
        Server first = network.start(builder.saveIn(folder));
        Guest guest = network.join();
        first.close();
        Server second = network.start(builder.listener(new ServerListener() {
            @Override
            public void roomOpened(Room room) {
                network.own(Bazaar.window(new Bazaar.Diary()).join(room.simulation()));
            }
        }));
        guest.call();
        network.until(() -> guest.isAnswered() || !guest.reason().isEmpty(), guest);
        assertThat(events.warnings).isEmpty();
        assertThat(second.rooms().get(0).players().keySet()).containsExactly(1);
        guest.checkCalls();
    }

    @Test
    void aLoginThatWasGivenUpTakesNoSeatOver() throws IOException {
        Queue<Runnable> meanwhile = new ArrayDeque<>();
        network.start(builder.authenticator(login -> {
                    if (!meanwhile.isEmpty()) meanwhile.remove().run();
                    return "ada";
                }))
                .open("main");
        Guest playing = network.join();
        Stranger impatient = new Stranger(network.transport());
        meanwhile.add(() -> {
            impatient.channel.close();
            network.frames(2);
        });
        impatient.say(
                RecordKind.HELLO,
                Stranger.hello("main", false, Stranger.manifest()).encode());
        network.frames(10, playing);
        assertThat(meanwhile).isEmpty();
        assertThat(playing.reason()).isEmpty();
    }

    @Test
    void aClientWhoseConnectionWasTakenMeanwhileKeepsTrying() throws IOException {
        Server server = network.start(builder.maxConnections(1));
        Guest first = network.join();
        network.cut();
        Guest second = network.join();
        network.frames(60, first, second);
        assertThat(server.stats().refusedClients()).isGreaterThan(0);
        second.close();
        first.call();
        network.until(() -> first.isAnswered() || !first.reason().isEmpty(), first);
        first.checkCalls();
    }
}
