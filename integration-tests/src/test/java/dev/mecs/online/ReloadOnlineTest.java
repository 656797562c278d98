package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.reload.first.Carts;
import dev.mecs.behaviour.reload.first.CartsView;
import dev.mecs.behaviour.reload.heard.Heard;
import dev.mecs.behaviour.reload.second.Wagons;
import dev.mecs.behaviour.reload.second.WagonsView;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Owner;
import dev.mecs.runtime.Prediction;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadOnlineTest {
    private final Heard heard = new Heard();
    private SimulatedNetwork network;
    private Room room;
    private Client client;

    private void start(long seed, UnaryOperator<Server.Builder> server, UnaryOperator<Client.Builder> options)
            throws IOException {
        network = new SimulatedNetwork(seed);
        network.latency = 20 * SimulatedNetwork.MILLI;
        room = network.start(server.apply(Server.builder(Carts.builder(0)))).open("main");
        client = network.own(options.apply(network.client()).join(CartsView.builder(heard)));
        frames(120);
    }

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private void frames(int count) {
        for (int i = 0; i < count; i++) {
            network.pass(SimulatedNetwork.FRAME);
            client.view().update(1 / 60.0);
        }
    }

    private Entity cart() {
        return room.simulation().entities().with(Owner.class).get(0);
    }

    private void checkUndisturbed() {
        assertThat(client.view().disconnected()).isEmpty();
        assertThat(room.players().keySet()).containsExactly(1);
        assertThat(List.of(heard.starts, heard.added, heard.removed.size()))
                .containsExactly(1, 2, 0)
                .inOrder();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void withTheSameTypesNoInputOrMessageIsLostOnABadNetwork(long seed) throws IOException {
        start(seed, server -> server, options -> options);
        network.loss = 0.2;
        Random random = new Random(seed);
        for (int push = 0; push < 100; push++) {
            client.view().send(new Carts.Push(cart(), 1));
            if (random.nextInt(8) == 0) room.simulation().reload(Carts.builder(0));
            if (random.nextInt(8) == 0) client.view().reload(CartsView.builder(heard));
            frames(random.nextInt(4));
        }
        frames(180);
        assertThat(client.view().entities().get(cart(), Carts.Spot.class).x()).isEqualTo(100);
        assertThat(heard.pushed).isEqualTo(100);
        checkUndisturbed();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aClientThatConnectsAgainToReloadLosesNothing(long seed) throws IOException {
        start(seed, server -> server, options -> options.predict(Carts.builder(0)));
        network.loss = 0.1;
        Random random = new Random(seed);
        for (int push = 0; push < 60; push++) {
            // The host's pushes are not predicted, and the player's are.
            room.simulation().submit(1, new Carts.Push(cart(), 1000));
            client.view().send(new Carts.Push(cart(), 1));
            if (random.nextInt(8) == 0) room.simulation().reload(Carts.builder(0));
            if (random.nextInt(6) == 0) client.reload(CartsView.builder(heard), Carts.builder(0));
            frames(random.nextInt(4));
        }
        frames(180);
        assertThat(room.simulation().entities().get(cart(), Carts.Spot.class).x())
                .isEqualTo(60_060);
        assertThat(heard.pushed).isEqualTo(60_060);
        assertThat(client.view().droppedMessages()).isEqualTo(0);
        checkUndisturbed();
    }

    @Test
    void inputInOldTypesIsConvertedAndMessagesInThemAreCounted() throws IOException {
        start(1, server -> server, options -> options);
        network.loss = 1;
        room.simulation().submit(1, new Carts.Push(cart(), 100));
        client.view().send(new Carts.Push(cart(), 1));
        frames(3);
        room.simulation().reload(Wagons.builder(0));
        network.cut();
        network.loss = 0;
        frames(120);
        client.view().send(new Carts.Push(cart(), 2));
        client.view().reload(WagonsView.builder(heard));
        frames(30);
        assertThat(client.view().entities().get(cart(), Wagons.Spot.class).x()).isEqualTo(103);
        assertThat(heard.pushed).isEqualTo(3);
        assertThat(client.view().droppedMessages()).isEqualTo(1);
        checkUndisturbed();
    }

    @Test
    void aClientWithOtherTypesIsToldWhyAndGetsItsSeatBackOnceReloaded() throws IOException {
        start(1, server -> server, options -> options);
        assertThrows(UncheckedIOException.class, () -> client.view().reload(WagonsView.builder(heard)));
        frames(10);
        checkUndisturbed();

        room.simulation().reload(Wagons.builder(0));
        room.simulation().submit(1, new Wagons.Push(cart(), 5));
        frames(30);
        assertThat(client.view().disconnected().orElseThrow()).contains("The server has reloaded its game.");
        assertThrows(RefusedException.class, () -> network.client().join(CartsView.builder(new Heard())));

        client.view().reload(WagonsView.builder(heard));
        client.view().send(new Wagons.Push(cart(), 60));
        frames(30);
        assertThat(client.view().entities().get(cart(), Wagons.Spot.class).x()).isEqualTo(65);
        assertThat(client.view().entities().has(cart(), WagonsView.Mark.class)).isTrue();
        assertThat(heard.pushed).isEqualTo(65);
        checkUndisturbed();
    }

    @Test
    void aClientThatWasAwayDuringTheReloadIsToldToo() throws IOException {
        start(1, server -> server, options -> options);
        network.cut();
        room.simulation().reload(Wagons.builder(0));
        frames(120);
        assertThat(client.view().disconnected().orElseThrow())
                .contains("The server has reloaded its game. The server runs");
        client.view().reload(WagonsView.builder(heard));
        checkUndisturbed();
    }

    @Test
    void aPeerThatIsTurnedAwayAfterAReloadIsNotReportedAsBack(@TempDir Path folder) throws Exception {
        List<String> log = new ArrayList<>();
        start(
                1,
                server -> server.lockstep(folder).listener(ServerListener.logging(log::add)),
                options -> options.lockstep(Carts.builder(0), folder));
        network.cut();
        room.simulation().reload(Carts.builder(2));
        frames(120);
        assertThat(client.view().disconnected().orElseThrow()).contains("client.reload");
        assertThat(log).doesNotContain("Room main: player 1 is back");
        client.reload(CartsView.builder(heard), Carts.builder(2));
        assertThat(log).contains("Room main: player 1 is back");
        network.close();
    }

    @Test
    void aClientsByteCountGoesOnOverAReload() throws IOException {
        start(1, server -> server, options -> options.predict(Carts.builder(1)));
        frames(600);
        long received = client.bytesReceived();
        client.reload(CartsView.builder(heard), Carts.builder(1));
        assertThat(client.bytesReceived()).isGreaterThan(received);
    }

    @Test
    void aPredictingClientStopsPredictingUntilItIsReloaded() throws IOException {
        start(1, server -> server, options -> options.predict(Carts.builder(0)));
        Prediction prediction = client.prediction();
        assertThat(prediction.fallback()).isEmpty();

        for (int push = 0; push < 20; push++) {
            client.view().send(new Carts.Push(cart(), 1));
            if (push == 8) room.simulation().reload(Carts.builder(0));
            frames(1);
        }
        frames(30);
        checkUndisturbed();
        assertThat(room.simulation().entities().get(cart(), Carts.Spot.class).x())
                .isEqualTo(20);
        client.view().reload(CartsView.builder(heard));
        frames(120);
        assertThat(prediction.fallback().orElseThrow()).contains("The server has reloaded");

        room.simulation().reload(Wagons.builder(3));
        client.reload(WagonsView.builder(heard), Wagons.builder(3));
        frames(120);
        long corrections = prediction.corrections();
        frames(60);
        assertThat(prediction.fallback()).isEmpty();
        assertThat(prediction.corrections()).isEqualTo(corrections);
        assertThat(client.view().entities().get(cart(), Wagons.Spot.class).y())
                .isGreaterThan(room.simulation()
                        .entities()
                        .get(cart(), Wagons.Spot.class)
                        .y());
        checkUndisturbed();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aLockstepPeerStopsUntilItIsReloaded(int rollback, @TempDir Path folder) throws Exception {
        start(1, server -> server.lockstep(folder), options -> {
            options.lockstep(Carts.builder(0), folder);
            return rollback == 0 ? options : options.rollback(rollback);
        });
        client.view().reload(CartsView.builder(heard));
        room.simulation().reload(Carts.builder(2));
        frames(30);
        assertThat(client.view().disconnected().orElseThrow()).contains("client.reload");

        client.reload(CartsView.builder(heard), Carts.builder(2));
        frames(30);
        client.view().send(new Carts.Push(cart(), 7));
        room.simulation().reload(Wagons.builder(1));
        client.reload(WagonsView.builder(heard), Wagons.builder(1));
        frames(60);
        assertThat(client.view().entities().get(cart(), Wagons.Spot.class).y()).isGreaterThan(40);
        assertThat(heard.pushed).isEqualTo(7);
        checkUndisturbed();
        network.close();
    }

    @Test
    void aSeatIsHeldWhileItsClientAsksWithTheOldCode() throws IOException {
        start(1, server -> server.holdSeats(Duration.ofSeconds(1)), options -> options);
        room.simulation().reload(Wagons.builder(0));
        for (int i = 0; i < 6; i++) {
            frames(30);
            assertThrows(UncheckedIOException.class, () -> client.view().reload(CartsView.builder(heard)));
        }

        client.view().reload(WagonsView.builder(heard));
        frames(10);

        checkUndisturbed();
    }

    /** The cut comes at each stage of the new connection, such as between the server's welcome and its arrival. */
    @ParameterizedTest
    @ValueSource(ints = {30, 50, 58, 70, 90})
    void aReloadWhoseConnectionIsCutLosesNothing(int millis) throws IOException {
        start(1, server -> server, options -> options.predict(Carts.builder(0)));
        network.down = true;
        client.view().send(new Carts.Push(cart(), 1));
        room.simulation().submit(1, new Carts.Push(cart(), 1000));
        frames(2);
        network.down = false;
        client.view().send(new Carts.Push(cart(), 10));
        network.transport().schedule(network::cut, millis * SimulatedNetwork.MILLI);

        client.reload(CartsView.builder(heard), Carts.builder(0));
        frames(120);

        assertThat(room.simulation().entities().get(cart(), Carts.Spot.class).x())
                .isEqualTo(1011);
        assertThat(heard.pushed).isEqualTo(1011);
        checkUndisturbed();
    }
}
