package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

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
                assertThat(first.client.bytesReceived()).isGreaterThan(50_000 * Integer.BYTES);
                assertThat(server.stats().bytesSent()).isGreaterThan(2 * 50_000 * Integer.BYTES);
            }
            Loopback.until(() -> server.stats().connections() == 0 && events.leaves.size() == 3);
            assertThat(events.leaves).contains("2: The view was closed.");
        }
        assertThat(events.warnings).isEmpty();
    }
}
