package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** A room whose tick does not end. The tick lets the simulated time pass, so all else goes on around it. */
class HungRoomTest {
    private static final long SECOND = 1000 * SimulatedNetwork.MILLI;

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private final Bazaar.Quirks quirks = new Bazaar.Quirks();

    @TempDir
    Path folder;

    private Server server;
    private Room room;
    private Guest guest;

    @BeforeEach
    void start() throws IOException {
        server = network.start(
                Server.builder(Bazaar.builder(quirks)).saveIn(folder).listener(events));
        room = server.open("main");
        guest = network.join();
    }

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    /** Runs the checks inside one tick of the room. */
    private void whileHung(Executable checks) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        quirks.inTick = () -> {
            quirks.inTick = () -> {};
            try {
                checks.execute();
                done.complete(null);
            } catch (Throwable e) {
                done.completeExceptionally(e);
            }
        };
        network.until(done::isDone);
        done.join();
    }

    @Test
    void itIsReportedWithItsMethodAndItsClientsReturnIfItGoesOn() {
        whileHung(() -> {
            network.pass(7 * SECOND);
            assertThat(events.warnings).hasSize(1);
            assertThat(events.warnings.get(0)).startsWith("Room main has been stuck in Bazaar.misbehave for 5 s.");
            assertThat(guest.client.isConnected()).isFalse();
            assertThat(assertThrows(IOException.class, network::join))
                    .hasMessageThat()
                    .endsWith("The room is stuck in Bazaar.misbehave.");
            guest.call();
        });

        network.until(guest::isAnswered, guest);
        guest.checkCalls();
        assertThat(server.stats().failedRooms()).isEqualTo(0);
    }

    @Test
    void theHostCanEndItAndOpenItsNameAgain() {
        whileHung(() -> {
            room.end("It hangs.");
            Guest newcomer = network.join();
            network.frames(5, guest, newcomer);

            assertThat(guest.reason()).isEqualTo("It hangs.");
            assertThat(room.ended().toCompletableFuture().isCompletedExceptionally())
                    .isTrue();
            assertThat(newcomer.view.entities().singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(1, 0));
        });
        network.frames(5);

        assertThat(Files.exists(folder.resolve("room-main.save"))).isTrue();
        assertThat(server.stats().rooms()).isEqualTo(1);
        assertThat(server.stats().players()).isEqualTo(1);
        assertThat(server.stats().failedRooms()).isEqualTo(1);
    }

    @Test
    void afterAMinuteItFailsAndItsLastSaveIsResumed() {
        whileHung(() -> {
            network.pass(62 * SECOND);
            guest.frame();

            assertThat(guest.reason()).isEqualTo("The room is stuck in Bazaar.misbehave.");
            assertThat(server.rooms()).isEmpty();
            assertThat(server.open("main").players().keySet()).containsExactly(1);
        });
    }
}
