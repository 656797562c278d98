package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who gets a seat, and the limits on that. */
class AdmissionTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private final Server.Builder builder = Server.builder(Bazaar.builder()).listener(events);

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private static String refusal(Client.Builder client) {
        return assertThrows(RefusedException.class, () -> Guest.join(client)).getMessage();
    }

    @Test
    void theGameDecidesWhoEntersAndNoRoomOpensForAnyoneElse() throws IOException {
        Server server = network.start(builder.authenticator(login -> {
            if (login.credentials().equals("crash")) throw new IllegalStateException("the database is at 10.0.0.1");
            if (!login.credentials().startsWith("token:")) {
                throw new RefusedException("Log in to enter " + login.room() + ".");
            }
            return login.credentials().substring("token:".length());
        }));

        assertThat(refusal(network.client().room("vault"))).isEqualTo("Log in to enter vault.");
        assertThat(refusal(network.client().credentials("crash")))
                .startsWith("The server failed to let this client in.");
        assertThat(events.warnings).containsExactly("A client could not be let in. the database is at 10.0.0.1");
        assertThat(server.rooms()).isEmpty();
        network.own(Guest.join(network.client().credentials("token:ada")));
        assertThat(server.rooms().get(0).players()).containsExactly(1, "ada");
    }

    @Test
    void anAccountTakesItsSeatOverFromAnotherClient() throws IOException {
        Room room = network.start(builder.authenticator(Login::credentials)).open("main");
        Guest before = network.own(Guest.join(network.client().credentials("ada")));
        Guest other = network.own(Guest.join(network.client().credentials("bob")));
        before.call();
        network.frames(10, before);
        Guest after = network.own(Guest.join(network.client().credentials("ada")));
        after.call();
        network.until(after::isAnswered, after, before);

        assertThat(after.view.player()).isEqualTo(1);
        assertThat(before.reason()).isEqualTo("The same account has joined from somewhere else.");
        assertThat(room.simulation().entities().singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(2, 0));
        network.converge(room, after, other);
    }

    @Test
    void anotherLevelIsRefusedByNameOnlineAndLocally() throws IOException {
        Room room = network.start(builder).open("main");
        View.Builder window =
                Bazaar.window(new Bazaar.Diary()).resource(Bazaar.Quirks.class, new Bazaar.Quirks(), "level 2");

        assertThat(assertThrows(RefusedException.class, () -> network.client().join(window)))
                .hasMessageThat()
                .contains("Bazaar$Quirks is \"level 1\" on the server, but \"level 2\" on the client");
        assertThat(assertThrows(IllegalArgumentException.class, () -> window.join(room.simulation())))
                .hasMessageThat()
                .contains(
                        "Bazaar$Quirks has the fingerprint \"level 2\" in the view, but \"level 1\" in the simulation");
        assertThat(room.players()).isEmpty();
    }

    @Test
    void eachLimitRefusesWithItsNumberUntilThereIsRoom() throws IOException {
        network.start(builder.maxRooms(2).maxPlayersPerRoom(2).maxConnections(4));
        Guest first = network.join();
        network.join();
        assertThat(refusal(network.client())).isEqualTo("The room is full: it has 2 players.");
        network.own(Guest.join(network.client().room("second")));
        assertThat(refusal(network.client().room("third"))).isEqualTo("The server is full: it has 2 rooms.");
        network.own(Guest.watch(network.client()));
        assertThat(refusal(network.client().room("second"))).isEqualTo("The server is full: it has 4 connections.");

        first.close();
        network.frames(2);
        assertThat(network.join().view.player()).isEqualTo(1);
    }

    @Test
    void oneAddressHasLimitsOfItsOwn() throws IOException {
        network.start(builder.maxConnectionsPerAddress(1).maxHandshakes(8));
        new Stranger(network.transport());
        new Stranger(network.transport());
        network.own(Guest.join(network.client().timeout(Duration.ofMinutes(1))));

        // It had to wait until the silent two were thrown out.
        assertThat(network.now()).isGreaterThan(TimeUnit.SECONDS.toNanos(10));
        assertThat(refusal(network.client())).isEqualTo("This address has 1 connections already.");
    }

    @Test
    void theFactoryChoosesWhichRoomsExist() throws IOException {
        network.start(Server.builder(room -> {
            if (!room.startsWith("seed-")) throw new RefusedException("There is no room " + room + ".");
            return Bazaar.builder().seed(Long.parseLong(room.substring("seed-".length())));
        }));

        assertThat(refusal(network.client())).isEqualTo("There is no room main.");
        assertThat(network.own(Guest.join(network.client().room("seed-7"))).view.player())
                .isEqualTo(1);
    }

    @Test
    void aViewThatCannotStartNeverBecomesAPlayer() throws IOException {
        Server server = network.start(builder);
        assertThrows(IllegalStateException.class, () -> network.client().join(View.builder(WindowRegistry.get())));
        network.frames(10);
        assertThat(server.rooms()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "host:", "host:0", "host:65536", "::1", "quic://host:1", "two words"})
    void anAddressThatIsNoneIsRefused(String address) {
        assertThat(assertThrows(IllegalArgumentException.class, () -> Client.builder(address)))
                .hasMessageThat()
                .contains("Give HOST:PORT");
    }

    @Test
    void aServerWhoseGameLacksAResourceDoesNotStart() {
        Server.Builder lacking = Server.builder(Simulation.builder(BazaarRegistry.get()));
        assertThat(assertThrows(IllegalStateException.class, () -> network.start(lacking)))
                .hasMessageThat()
                .contains("needs the resource Quirks");
    }
}
