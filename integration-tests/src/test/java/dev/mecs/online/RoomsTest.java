package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A room's life: failing, falling behind, falling empty, and outlasting its server. */
class RoomsTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private final Bazaar.Quirks quirks = new Bazaar.Quirks();
    private final Server.Builder builder = Server.builder(
                    room -> room.equals("odd") ? Bazaar.builder(quirks) : Bazaar.builder())
            .listener(events);

    @TempDir
    Path folder;

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.equals("server.lock"))
                    .toList();
        }
    }

    @Test
    void aRoomThatFailsTellsItsClientsNoSecretAndHarmsNoOther() throws IOException {
        quirks.failAt = 30;
        Server server = network.start(builder.saveIn(folder));
        Room odd = server.open("odd");
        Guest unlucky = network.own(Guest.join(network.client().room("odd")));
        Guest lucky = network.join();
        network.frames(60, unlucky, lucky);

        assertThat(unlucky.reason()).isEqualTo("The room failed: Bazaar.misbehave threw in tick 30.");
        assertThat(events.warnings).hasSize(1);
        assertThat(events.warnings.get(0)).contains("the deck's top card is an ace");
        assertThat(odd.ended().toCompletableFuture().isCompletedExceptionally()).isTrue();
        assertThat(server.stats().failedRooms()).isEqualTo(1);
        assertThat(Snapshot.read(folder.resolve("room-odd.save")).tickNumber()).isLessThan(30);
        network.converge(server.rooms().get(0), lucky);
    }

    @Test
    void aRoomMakesUpAQuarterOfASecondAndCountsWhatWasLate() throws IOException {
        Server server = network.start(builder);
        Simulation sim = server.open("odd").simulation();
        network.frames(600);
        assertThat((double) sim.tickNumber()).isWithin(1).of(600);
        assertThat(server.stats().lateTicks()).isEqualTo(0);

        quirks.inTick = () -> {
            quirks.inTick = () -> {};
            network.stall(60 * SimulatedNetwork.FRAME);
        };
        network.frames(61);
        assertThat((double) sim.tickNumber()).isWithin(2).of(600 + 61 + 15);
        assertThat(server.stats().overruns()).isEqualTo(1);
        assertThat((double) server.stats().lateTicks()).isWithin(2).of(59);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aRoomThatLeavesOutEveryOtherTickStillSendsUpdates(int firstSlowTick) throws IOException {
        Simulation sim = network.start(builder.updatesPerSecond(30)).open("odd").simulation();
        Guest guest = network.own(Guest.join(network.client().room("odd")));
        network.frames(60 + firstSlowTick, guest);

        quirks.inTick = () -> network.stall(2 * SimulatedNetwork.FRAME);
        network.frames(300, guest);

        assertThat(sim.tickNumber() - guest.view.tickNumber()).isLessThan(30);
    }

    @Test
    void aRestartResumesRoomsWithTheirPlayersAndLosesNoMessage() throws IOException {
        builder.saveIn(folder);
        Server first = network.start(builder);
        first.open("main").simulation().edit().spawn(new Bazaar.Spot(0), new Bazaar.Drift(1));
        Guest guest = network.join();
        Guest leaver = network.join();
        network.latency = 100 * SimulatedNetwork.MILLI;
        for (int i = 0; i < 60; i++) {
            guest.call();
            network.frames(1, guest);
        }
        long tick = first.rooms().get(0).simulation().tickNumber();
        first.close();
        leaver.close();
        guest.call();
        network.frames(120, guest);
        assertThat(guest.client.isConnected()).isFalse();
        assertThat(Snapshot.read(folder.resolve("room-main.save")).tickNumber()).isEqualTo(tick);

        Room room = network.start(builder).rooms().get(0);
        assertThat(room.simulation().tickNumber()).isEqualTo(tick);
        network.until(guest::isAnswered, guest);
        network.until(() -> room.players().size() == 1, guest);
        network.frames(2, guest);
        network.converge(room, guest);
        guest.checkCalls();
        assertThat(guest.view.entities().singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(2, 1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterACrashClientsGoOnFromTheOlderSave(boolean lockstep, @TempDir Path older) throws IOException {
        Client.Builder client = network.client();
        if (lockstep) {
            builder.lockstep(older.resolve("recordings")).revealHiddenState();
            client.lockstep(Bazaar.builder(), older.resolve("recordings"));
        }
        Server server = network.start(builder.saveIn(folder));
        Guest guest = network.own(Guest.join(client));
        guest.call();
        network.until(guest::isAnswered, guest);
        server.close();
        for (String file : files()) {
            Files.copy(folder.resolve(file), older.resolve(file));
        }
        server = network.start(builder);
        for (int i = 0; i < 50; i++) {
            guest.call();
        }
        network.until(guest::isAnswered, guest);
        network.frames(30, guest);
        server.close();

        Room room = network.start(builder.saveIn(older)).rooms().get(0);
        guest.call();
        network.until(guest::isAnswered, guest);
        network.converge(room, guest);
        guest.checkCalls();
        assertThat(events.warnings).isEmpty();
    }

    @Test
    void anEmptyRoomIsPutAwayAndComesBackOnDemand() throws IOException {
        Server server = network.start(builder.saveIn(folder).holdEmptyRooms(Duration.ofSeconds(1)));
        server.open("kept");
        network.join().close();
        network.frames(70);
        assertThat(server.rooms().stream().map(Room::name)).containsExactly("kept");
        assertThat(files()).contains("room-main.save");
        assertThat(files()).doesNotContain("room-main.open");

        Guest guest = network.join();
        assertThat(guest.view.entities().singleton(Bazaar.Visits.class)).isEqualTo(new Bazaar.Visits(2, 1));
        server.open("main").end("The match is over.");
        network.frames(3, guest);
        assertThat(guest.reason()).isEqualTo("The match is over.");
        assertThat(files().stream().filter(name -> name.startsWith("room-main")))
                .isEmpty();
    }

    @Test
    void aDamagedSaveIsNamedAndNeverOverwritten() throws IOException {
        String name = "room-main.save";
        Server first = network.start(builder.saveIn(folder));
        first.open("main");
        first.open("other");
        first.close();
        byte[] damaged = Files.readAllBytes(folder.resolve(name));
        damaged[damaged.length - 2]++;
        Files.write(folder.resolve(name), damaged);

        Server second = network.start(builder);
        assertThat(second.rooms().stream().map(Room::name)).containsExactly("other");
        assertThat(events.warnings.get(0)).contains(name);
        assertThat(assertThrows(RefusedException.class, network::join))
                .hasMessageThat()
                .isEqualTo("The server could not open room main. Its log says why.");
        assertThat(events.warnings.get(1)).startsWith("Room main could not be opened for a client.");
        assertThat(events.warnings.get(1)).contains(name);
        second.close();
        assertThat(Files.readAllBytes(folder.resolve(name))).isEqualTo(damaged);
    }

    @Test
    void closingSaysWhichRoomCouldNotBeSaved() throws IOException {
        Server server = network.start(builder.saveIn(folder));
        server.open("main");
        server.open("other");
        Files.createDirectory(folder.resolve("room-main.save"));

        assertThat(assertThrows(IOException.class, server::close))
                .hasMessageThat()
                .startsWith("These rooms were not saved: [main].");
        assertThat(files()).contains("room-other.save");
    }

    @Test
    void aKickedClientHearsWhyAndDoesNotReturn() throws IOException {
        Room room = network.start(builder).open("main");
        Guest guest = network.join();
        room.kick(1, "Be kind.\u001b[2J");
        network.frames(300, guest);

        assertThat(guest.reason()).isEqualTo("Be kind. [2J");
        assertThat(room.players()).isEmpty();
    }

    @Test
    void aListenerThatThrowsHarmsNothingAndTheLogTellsAll() throws IOException {
        List<String> lines = new ArrayList<>();
        Server server = network.start(
                builder.listener(ServerListener.logging(lines::add)).listener(new ServerListener() {
                    @Override
                    public void playerJoined(Room room, int player, String account) {
                        throw new IllegalStateException("oops");
                    }
                }));
        Guest guest = network.join();
        server.close();

        assertThat(guest.reason()).isEqualTo("The server has stopped.");
        assertThat(lines)
                .containsAtLeast(
                        "Fingerprint simulated",
                        "Room main opened at tick 0",
                        "Room main: player 1 joined",
                        "Warning: A listener failed.",
                        "  java.lang.IllegalStateException: oops",
                        "Room main closed",
                        "Stopped")
                .inOrder();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLastStateArrivesThoughDatagramsAreLost(boolean kicked) throws IOException {
        Room room = network.start(builder).open("main");
        Guest guest = network.join();
        network.interceptor = (datagram, delivery) -> true;
        guest.call();
        network.frames(5, guest);
        room.runner().pause();
        Sight last = Sight.of(room.simulation(), 1);
        if (kicked) {
            room.kick(1, "Over.");
        } else {
            room.end("Over.");
        }
        network.frames(5, guest);
        assertThat(guest.reason()).isEqualTo("Over.");
        assertThat(Sight.of(guest.view)).isEqualTo(last);
        guest.checkCalls();
    }

    @Test
    void theHostCannotCloseOrStartWhatARoomRuns() throws IOException {
        Room room = network.start(builder).open("main");
        Guest guest = network.join();

        for (Executable call :
                List.<Executable>of(room.simulation()::close, room.runner()::close, room.runner()::start)) {
            assertThat(assertThrows(IllegalStateException.class, call))
                    .hasMessageThat()
                    .contains("is refused, since Room main ticks and closes its own simulation");
        }

        guest.call();
        network.until(guest::isAnswered, guest);
    }

    @Test
    void ofTwoReasonsToEndARoomItsPlayersGetTheFirst() throws IOException {
        Room room = network.start(builder).open("main");
        Guest guest = network.join();
        room.end("Red has won.");
        room.end("Time is up.");
        network.frames(5, guest);
        assertThat(guest.reason()).isEqualTo("Red has won.");
    }

    @Test
    void aRoomThatWasJustEndedOpensAfresh() throws IOException {
        Server server = network.start(builder);
        Room old = server.open("main");
        old.end("The match is over.");
        Room fresh = server.open("main");
        network.frames(5);
        assertThat(fresh).isNotSameInstanceAs(old);
        assertThat(server.rooms()).containsExactly(fresh);
    }

    @Test
    void aRoomThatClosesAsItOpensIsNotOpenedForEver() throws IOException {
        network.start(builder.listener(new ServerListener() {
            @Override
            public void roomOpened(Room room) {
                room.end("Not today.");
            }
        }));
        assertThat(assertThrows(RefusedException.class, network::join))
                .hasMessageThat()
                .isEqualTo("The room has closed.");
    }

    @Test
    void aSavedSeatIsNotLeftAndItsPlayerIsHeardToReturn() throws IOException {
        List<String> lines = new ArrayList<>();
        builder.saveIn(folder).holdSeats(Duration.ofSeconds(5)).listener(ServerListener.logging(lines::add));
        Server first = network.start(builder);
        Guest guest = network.join();
        Guest leaver = network.join();
        first.close();
        leaver.close();
        network.start(builder);
        network.until(() -> !events.leaves.isEmpty(), guest);
        assertThat(lines.stream().filter(line -> line.contains(": player")))
                .containsExactly(
                        "Room main: player 1 joined",
                        "Room main: player 2 joined",
                        "Room main: player 1 is awaited",
                        "Room main: player 2 is awaited",
                        "Room main: player 1 is back",
                        "Room main: player 2 left. The connection was lost, and not made again in 5 s.")
                .inOrder();
    }

    @Test
    void withNoSaveThePlayersLeaveWhenTheServerCloses() throws IOException {
        Server server = network.start(builder);
        network.join();
        server.close();
        assertThat(events.leaves).containsExactly("1: The server has stopped.");
    }

    @Test
    void aHostThatWouldWaitForARoomThatItHoldsIsToldSo() throws IOException {
        Server server = network.start(builder);
        Room room = server.open("main");
        room.simulation().betweenTicks(() -> {
            assertThat(assertThrows(IllegalStateException.class, server::close))
                    .hasMessageThat()
                    .startsWith("close was called inside betweenTicks of Room main");
            room.end("Over.");
            assertThat(assertThrows(IllegalStateException.class, () -> server.open("main")))
                    .hasMessageThat()
                    .startsWith("open was called inside betweenTicks of Room main");
        });
        assertThat(server.open("main")).isNotSameInstanceAs(room);
    }

    @Test
    void aListenerThatWouldWaitForItselfIsToldSo() throws IOException {
        List<Server> servers = new ArrayList<>();
        servers.add(network.start(builder.listener(new ServerListener() {
            @Override
            public void playerLeft(Room room, int player, String reason) {
                events.refusals.add(assertThrows(IllegalStateException.class, servers.get(0)::close)
                        .getMessage());
                room.end("Over.");
            }

            @Override
            public void roomClosed(Room room) {
                events.refusals.add(assertThrows(
                                IllegalStateException.class,
                                () -> servers.get(0).open("main"))
                        .getMessage());
            }

            @Override
            public void stopped(Server server) {
                assertDoesNotThrow(server::close);
            }
        })));
        network.join().close();
        network.frames(2);
        servers.get(0).close();
        assertThat(events.warnings).isEmpty();
        assertThat(events.refusals).hasSize(2);
        events.refusals.forEach(text -> assertThat(text).contains("on the thread of Room main"));
        assertThat(network.now()).isLessThan(Duration.ofSeconds(1).toNanos());
    }
}
