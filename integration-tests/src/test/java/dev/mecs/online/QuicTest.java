package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.VisibleTo;
import dev.mecs.runtime.internal.net.impair.Conditions;
import dev.mecs.runtime.internal.net.impair.Relay;
import dev.mecs.runtime.internal.net.protocol.ClientTransport;
import dev.mecs.runtime.internal.net.quic.QuicClientTransport;
import dev.mecs.runtime.internal.net.quic.Verifier;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Games over real QUIC, on loopback. */
class QuicTest {
    @Test
    void playersOfTwoRoomsShareOnePort() throws IOException {
        Events events = new Events();
        try (Server server = Loopback.server(Server.builder(Bazaar.builder()))
                .listener(events)
                .start()) {
            Room big = server.open("big");
            big.simulation().edit().spawnMany(50_000, new Bazaar.Spot(1));
            big.simulation().edit().spawnMany(500, new Bazaar.Spot(1), new Bazaar.Drift(1));
            try (Guest first = Guest.join(Loopback.client(server).room("big"));
                    Guest second = Guest.join(Loopback.client(server).room("big"));
                    Guest elsewhere = Guest.join(Loopback.client(server))) {
                assertThat(server.address().getAddress().isLoopbackAddress()).isTrue();
                assertThat(List.of(first.view.player(), second.view.player(), elsewhere.view.player()))
                        .containsExactly(1, 2, 1)
                        .inOrder();
                assertThat(first.diary.added).isEmpty();
                assertThat(first.view.entities().size()).isAtLeast(50_500);

                for (int i = 0; i < 200; i++) {
                    first.call();
                    elsewhere.call();
                }
                Loopback.until(() -> first.isAnswered() && elsewhere.isAnswered(), first, second, elsewhere);
                Loopback.converge(big, first, second);
                Loopback.until(() -> !first.client.roundTrip().isZero(), first);

                List.of(first, second, elsewhere).forEach(Guest::checkCalls);
                assertThat(server.rooms().stream().map(Room::name)).containsExactly("big", "main");
                assertThat(server.stats().players()).isEqualTo(3);
                assertThat(first.client.bytesReceived()).isGreaterThan(50_000);
                assertThat(server.stats().bytesSent()).isGreaterThan(2 * 50_000);
            }
            Loopback.until(() -> server.stats().connections() == 0 && events.leaves.size() == 3);
            assertThat(events.leaves).contains("2: The view was closed.");
        }
        assertThat(events.warnings).isEmpty();
    }

    @Test
    void aRoomThatHangsHoldsUpNoOtherEvenOnOneThread() throws Exception {
        CountDownLatch hung = new CountDownLatch(2);
        CompletableFuture<Void> release = new CompletableFuture<>();
        Bazaar.Quirks quirks = new Bazaar.Quirks();
        quirks.inTick = () -> {
            hung.countDown();
            release.join();
        };
        Server.Builder builder =
                Server.builder(room -> room.equals("main") ? Bazaar.builder() : Bazaar.builder(quirks));
        try (Server server = Loopback.server(builder).threads(1).start()) {
            try {
                server.open("first");
                server.open("second");
                Loopback.until(() -> hung.getCount() == 0);
                try (Guest guest = Guest.join(Loopback.client(server))) {
                    guest.call();
                    Loopback.until(() -> guest.isAnswered() && guest.view.tickNumber() > 10, guest);
                }
            } finally {
                release.complete(null);
            }
            Loopback.until(() -> server.stats().overruns() >= 2);
        }
    }

    @Test
    void lossOfQuicsOwnPacketsLosesNoInput() throws Exception {
        try (Server server = Loopback.server(Server.builder(Bazaar.builder())).start();
                Relay relay = new Relay(server.address(), Conditions.PERFECT);
                Guest guest = Guest.join(Client.builder(relay.address())
                        .pin(server.fingerprint())
                        .timeout(Duration.ofSeconds(60)))) {
            Room room = server.open("main");
            relay.conditions(Conditions.of(0, 10 * SimulatedNetwork.MILLI, 0.25));
            room.simulation().edit().spawnMany(300, new Bazaar.Spot(0), new Bazaar.Drift(1));
            Loopback.until(
                    () -> {
                        guest.call();
                        return guest.calls >= 100 && relay.dropped() >= 30;
                    },
                    guest);
            relay.conditions(Conditions.PERFECT);
            Loopback.until(guest::isAnswered, guest);
            Loopback.converge(room, guest);
            guest.checkCalls();
        }
    }

    @Test
    void aClientOutlastsMoreChangesOfAddressThanQuicFollows() throws IOException {
        // No timeout ends within the test's wait, so only the client's watch for silence can bring it back.
        Duration never = Duration.ofHours(1);
        try (Server server =
                        Server.builder(Bazaar.builder()).port(0).timeout(never).start();
                Relay relay = new Relay(server.address(), Conditions.PERFECT);
                Guest guest = Guest.join(Client.builder(relay.address())
                        .pin(server.fingerprint())
                        .timeout(never))) {
            Loopback.until(() -> !guest.client.roundTrip().isZero(), guest);
            for (int change = 0; change < 10; change++) {
                relay.changeAddresses();
                guest.call();
                Loopback.until(guest::isAnswered, guest);
            }

            guest.checkCalls();
            assertThat(guest.view.entities().singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(1, 0));
        }
    }

    @Test
    void aBusyRoomIsHeardFromSoThatItsClientsStay() throws IOException {
        Bazaar.Quirks quirks = new Bazaar.Quirks();
        Semaphore stuck = new Semaphore(0);
        try (Server server =
                        Loopback.server(Server.builder(Bazaar.builder(quirks))).start();
                Guest guest = Guest.join(Loopback.client(server))) {
            Loopback.until(() -> !guest.client.roundTrip().isZero(), guest);
            quirks.inTick = stuck::acquireUninterruptibly;
            Loopback.until(stuck::hasQueuedThreads, guest);
            // The client's receipts take well over a second to add up to this.
            long enough = guest.client.bytesSent() + 2000;
            Loopback.until(() -> guest.client.bytesSent() > enough, guest);
            // A probe alone would send that much, so wait for the handshake that would follow it.
            long more = guest.client.bytesSent() + 500;
            Loopback.until(() -> guest.client.bytesSent() > more, guest);
            boolean stayed = guest.client.isConnected();
            quirks.inTick = () -> {};
            stuck.release();

            assertThat(stayed).isTrue();
        }
    }

    @Test
    void aSimulatedNetworkDelaysAndDrops() throws IOException {
        try (Server server = Loopback.server(Server.builder(Bazaar.builder())).start();
                Guest guest = Guest.join(
                        Loopback.client(server).simulateNetwork(Duration.ofMillis(40), Duration.ofMillis(5), 0.05))) {
            guest.call();
            Loopback.until(
                    () -> guest.isAnswered()
                            && guest.client.loss() > 0
                            && !guest.client.roundTrip().isZero(),
                    guest);

            guest.checkCalls();
            assertThat(guest.client.roundTrip()).isAtLeast(Duration.ofMillis(39));
        }
    }

    @Test
    void aSimulatedNetworkRefusesValuesThatMakeNoSense() {
        Client.Builder builder = Client.builder("localhost");
        Duration none = Duration.ZERO;
        for (double loss : new double[] {-0.1, 1, 2, Double.NaN}) {
            assertThat(assertThrows(IllegalArgumentException.class, () -> builder.simulateNetwork(none, none, loss)))
                    .hasMessageThat()
                    .isEqualTo(
                            "The simulated loss is " + loss + ". Give a share from 0 to below 1, such as 0.02 for 2%.");
        }
        assertThat(assertThrows(
                        IllegalArgumentException.class,
                        () -> builder.simulateNetwork(Duration.ofSeconds(100), none, 0)))
                .hasMessageThat()
                .startsWith("The simulated round trip is PT1M40S. Give 0 to 10 seconds");
        assertThat(assertThrows(
                        IllegalArgumentException.class, () -> builder.simulateNetwork(none, Duration.ofMillis(-1), 0)))
                .hasMessageThat()
                .startsWith("The simulated jitter is PT-0.001S.");
    }

    @Test
    void aClientOutlastsARestartAndItsPinStillHolds(@TempDir Path folder) throws IOException {
        Server.Builder builder =
                Loopback.server(Server.builder(Bazaar.builder())).saveIn(folder);
        Server first = builder.start();
        try (first;
                Relay relay = new Relay(first.address(), Conditions.PERFECT);
                Guest guest = Guest.join(
                        Client.builder(relay.address()).pin(first.fingerprint()).reconnectFor(Duration.ofMinutes(2)))) {
            guest.call();
            first.close();
            guest.call();
            try (Server second = builder.start()) {
                // The relay keeps the address, since another process could take a port that was let go.
                relay.server(second.address());
                Loopback.until(guest::isAnswered, guest);
                guest.checkCalls();
                assertThat(guest.view.entities().singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(1, 0));
            }
        }
    }

    @Test
    void lockstepPeersAgreeWithTheServer(@TempDir Path folder) throws IOException {
        try (Server server = Loopback.server(Server.builder(Bazaar.builder()))
                .lockstep(folder)
                .revealHiddenState()
                .start()) {
            Room room = server.open("main");
            // A snapshot that is larger than QUIC's flow window.
            room.simulation().edit().spawnMany(100_000, new Bazaar.Secret(1), new VisibleTo(0));
            try (Guest peer = Guest.join(Loopback.client(server).lockstep(Bazaar.builder(), folder))) {
                peer.call();
                Loopback.until(peer::isAnswered, peer);
                Loopback.converge(room, peer);
            }
        }
    }

    @Test
    void strayPacketsAndAMalformedStreamDisturbNobodyElse() throws IOException {
        try (Server server = Loopback.server(Server.builder(Bazaar.builder())).start();
                Guest guest = Guest.join(Loopback.client(server));
                DatagramSocket noise = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                ClientTransport transport = new QuicClientTransport(
                        server.address(), new Verifier(server.fingerprint(), List.of()), TimeUnit.MINUTES.toNanos(1))) {
            Random random = new Random(1);
            for (int i = 0; i < 200; i++) {
                byte[] bytes = new byte[1 + random.nextInt(1400)];
                random.nextBytes(bytes);
                noise.send(new DatagramPacket(bytes, bytes.length, server.address()));
            }
            Stranger stranger = new Stranger(transport);
            stranger.raw(new byte[] {-1, -1, -1, -1, 0});
            Loopback.until(() -> stranger.reason() != null, guest);
            assertThat(stranger.reason()).startsWith("A record claims -1 bytes");

            guest.call();
            Loopback.until(guest::isAnswered, guest);
            assertThat(server.stats().connections()).isEqualTo(1);
        }
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (DatagramSocket taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            Server.Builder builder = Server.builder(Bazaar.builder()).port(taken.getLocalPort());
            assertThat(assertThrows(IOException.class, builder::start))
                    .hasMessageThat()
                    .containsMatch("^The server cannot listen on UDP .*:" + taken.getLocalPort());

            Client.Builder client = Client.builder((InetSocketAddress) taken.getLocalSocketAddress())
                    .timeout(Duration.ofMillis(500));
            assertThat(assertThrows(IOException.class, () -> Guest.join(client)))
                    .hasMessageThat()
                    .endsWith(":" + taken.getLocalPort() + ". The server did not answer in 500 ms.");
        }
    }
}
