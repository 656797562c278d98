package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.fireworks.Fireworks;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.testing.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that cannot play what the server has. */
class ClientRefusalsTest {
    @TempDir
    Path folder;

    private static View.Builder window() {
        return Bazaar.window(new Bazaar.Diary());
    }

    @Test
    void aResourceWithoutTheServersFingerprintIsRefused() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.start(Server.builder(Bazaar.builder()));
            View.Builder unmarked = window().resource(Bazaar.Quirks.class, new Bazaar.Quirks());

            assertNames(
                    assertThrows(RefusedException.class, () -> network.client().join(unmarked)),
                    "Bazaar$Quirks is \"level 1\" on the server, but missing on the client");
            network.own(network.client().join(window()));
        }
    }

    @Test
    void soIsALockstepPeers() throws Exception {
        try (SimulatedNetwork network = new SimulatedNetwork(1)) {
            network.start(Server.builder(Bazaar.builder()).lockstep(folder).revealHiddenState());
            Simulation.Builder unmarked =
                    Simulation.builder(BazaarRegistry.get()).resource(Bazaar.Quirks.class, new Bazaar.Quirks());

            assertNames(
                    assertThrows(
                            RefusedException.class,
                            () -> network.client().lockstep(unmarked, folder).join(window())),
                    "missing on the client");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStateThatDoesNotFitTheClientsHeapIsRefusedByName(boolean lockstep) throws Exception {
        Server.Builder builder = Loopback.server(Server.builder(Fireworks.builder()));
        try (Server server = (lockstep ? builder.lockstep(folder) : builder).start()) {
            Room room = server.open("main");
            // Records that were alike would take few bytes.
            Random random = new Random(1);
            room.simulation().betweenTicks(() -> {
                for (int i = 0; i < 50_000; i++) {
                    room.simulation()
                            .edit()
                            .spawn(new Fireworks.Ballast(random.longs(60).toArray()));
                }
            });

            assertThat(Jvm.current()
                            .with("-Xmx24m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
                            .run(
                                    SmallClient.class,
                                    "127.0.0.1:" + server.address().getPort(),
                                    server.fingerprint(),
                                    lockstep ? folder.toString() : ""))
                    .containsMatch("refused: .*-Xmx");
            Loopback.until(() -> room.players().isEmpty());
        }
    }

    /** Its arguments are the address, the fingerprint, and for lockstep a folder. */
    static final class SmallClient {
        public static void main(String[] args) {
            Client.Builder builder = Client.builder(args[0]).pin(args[1]).timeout(Duration.ofSeconds(60));
            if (!args[2].isEmpty()) builder.lockstep(Fireworks.builder(), Path.of(args[2]));
            IOException refusal =
                    assertThrows(IOException.class, () -> builder.join(Fireworks.sky(new Fireworks.Notes())));
            System.out.print("refused: " + refusal.getMessage());
        }
    }
}
