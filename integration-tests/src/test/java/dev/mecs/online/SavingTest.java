package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.online.mine.Mine;
import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.Login;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server keeps its rooms on the disk as they run, whatever happens to the disk, the host's code or the process. */
class SavingTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Events events = new Events();
    private final Server.Builder builder =
            Server.builder(Mine.builder()).authenticator(Login::credentials).listener(events);

    @TempDir
    Path top;

    private Path folder;
    private int crashes;

    @BeforeEach
    void chooseFolder() {
        folder = top.resolve("saves");
        builder.saveIn(folder);
    }

    @AfterEach
    void close() throws Exception {
        network.close();
    }

    private long savedTick(String room) {
        Path file = folder.resolve("room-" + room + ".save");
        return Files.exists(file)
                ? assertDoesNotThrow(() -> Snapshot.read(file)).tickNumber()
                : 0;
    }

    /** The next server finds the files as they are now, and the clients hear no goodbye. */
    private Server crash(Server server) throws IOException {
        Path copy = Files.createDirectory(top.resolve("crash" + ++crashes));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        network.down = true;
        server.close();
        network.down = false;
        folder = copy;
        return network.start(builder.saveIn(copy));
    }

    @Test
    void roomsAreSavedAtMostFiveSecondsBackAndNotAllAtOnce() throws IOException {
        Server server = network.start(builder);
        for (int i = 0; i < 8; i++) {
            server.open("r" + i);
        }
        for (int step = 0; step < 60; step++) {
            network.frames(15);
            for (Room room : server.rooms()) {
                assertThat(room.simulation().tickNumber() - savedTick(room.name()))
                        .isAtMost(5 * 60);
            }
        }
        assertThat(server.rooms().stream()
                        .map(room -> savedTick(room.name()) / 10)
                        .toList())
                .containsNoDuplicates();
    }

    @Test
    void aRoomThatHasNotChangedIsNotWrittenAndOneThatWasEditedIs() throws IOException {
        Room room = network.start(builder.saveEvery(Duration.ofSeconds(1))).open("main");
        room.runner().pause();
        network.frames(60);
        Path file = folder.resolve("room-main.save");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));

        network.frames(180);
        assertThat(Files.getLastModifiedTime(file).toMillis()).isEqualTo(0);
        room.simulation().edit().spawn(new Mine.Ore(3));
        network.frames(60);

        assertThat(Snapshot.read(file).differences(room.simulation().snapshot(), 1))
                .isEmpty();
    }

    @Test
    void theHostCanAskForASaveAndHearsWhenItIsOnTheDisk() throws IOException {
        Room room = network.start(builder.saveEvery(Duration.ofHours(1))).open("main");
        network.frames(30);
        long tick = room.simulation().tickNumber();

        CompletableFuture<Long> saved =
                room.save().thenApply(same -> savedTick("main")).toCompletableFuture();
        network.until(saved::isDone);

        assertThat(saved.join()).isAtLeast(tick);
    }

    @Test
    void aSaveThatIsAskedForAsAnUnsavedRoomClosesDoesNotReportSuccess() throws IOException {
        List<CompletableFuture<Room>> saves = new ArrayList<>();
        Server server = network.start(builder.saveEvery(Duration.ofHours(1))
                .holdEmptyRooms(Duration.ZERO)
                .listener(new ServerListener() {
                    @Override
                    public void roomClosed(Room room) {
                        saves.add(room.save().toCompletableFuture());
                    }
                }));
        network.client().watch(Mine.view(new Mine.Log())).close();
        network.until(() -> server.rooms().isEmpty());

        assertThat(saves.get(0).isCompletedExceptionally()).isTrue();
        assertThat(savedTick("main")).isEqualTo(0);
    }

    @Test
    void aSaveThatIsAskedForAfterTheLastOneFails() throws IOException {
        List<CompletableFuture<Room>> saves = new ArrayList<>();
        Server server = network.start(builder.listener(new ServerListener() {
            @Override
            public void roomClosed(Room room) {
                room.simulation().edit().spawn(new Mine.Ore(1));
                saves.add(room.save().toCompletableFuture());
            }
        }));
        server.open("main");
        server.close();

        assertThat(saves.get(0).isCompletedExceptionally()).isTrue();
    }

    @Test
    void aServerWithNoFolderRefusesToSave() throws IOException {
        Room room = network.start(Server.builder(Mine.builder())).open("main");

        assertThat(assertThrows(IllegalStateException.class, room::save))
                .hasMessageThat()
                .contains("saveIn");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterACrashEveryClientGetsItsSeatAndIsReset(boolean lockstep) throws IOException {
        Client.Builder client = network.client();
        if (lockstep) {
            builder.lockstep(top.resolve("recordings")).revealHiddenState();
            client.lockstep(Mine.builder(), top.resolve("recordings"));
        }
        Server server = network.start(builder.saveEvery(Duration.ofHours(1)));
        Miner ada = network.own(new Miner(client.credentials("ada")));
        ada.view.send(new Mine.Dig(5));
        Miner.play(network, 10, ada);
        Miner guest = network.own(new Miner(client.credentials("")));
        ada.view.send(new Mine.Dig(100));
        Miner.play(network, 30, ada, guest);
        assertThat(ada.gold()).containsExactly(105L);

        crash(server);
        network.until(() -> ada.client.isConnected() && guest.client.isConnected());
        Miner.play(network, 10, ada, guest);
        ada.view.send(new Mine.Dig(1));
        guest.view.send(new Mine.Dig(2));
        Miner.play(network, 10, ada, guest);

        assertThat(ada.gold()).containsExactly(6L);
        assertThat(ada.log.heroesAdded).isGreaterThan(1);
        assertThat(guest.gold()).containsExactly(2L);
        assertThat(events.warnings).isEmpty();
    }

    @Test
    void aClientThatMissedAWholeRunBetweenTwoCrashesGetsWhatWasSentInIt() throws IOException {
        Server server = network.start(builder.saveEvery(Duration.ofHours(1)));
        Miner ada = Miner.join(network, "ada");
        server.open("main").simulation().submit(new PlayerJoined(2));
        server.open("main").save();
        network.frames(3);
        server.open("main").simulation().submit(2, new Mine.Dig(1));
        Miner.play(network, 30, ada);

        server = crash(server);
        for (int gold = 2; gold <= 4; gold++) {
            server.open("main").simulation().submit(2, new Mine.Dig(gold));
        }
        server.open("main").save();
        network.down = true;
        network.frames(3);
        crash(server);
        network.until(ada.client::isConnected);
        Miner.play(network, 10, ada);

        assertThat(ada.reason()).isEmpty();
        assertThat(ada.log.finds.stream().map(Mine.Found::gold)).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aPauseOutlastsARestart() throws IOException {
        Server server = network.start(builder);
        server.open("main").runner().pause();
        server.close();

        assertThat(network.start(builder).rooms().get(0).runner().isPaused()).isTrue();
    }

    @Test
    void anEmptyRoomWhoseSaveFailsStaysUntilItWorks() throws IOException {
        Server server = network.start(builder.holdEmptyRooms(Duration.ofSeconds(1)));
        Miner.join(network, "ada", 12).close();

        Files.move(folder, top.resolve("away"));
        network.frames(600);
        assertThat(server.rooms()).hasSize(1);
        assertThat(server.stats().failedSaves()).isGreaterThan(1);
        assertThat(events.warnings).hasSize(1);
        assertThat(events.warnings.get(0)).containsMatch("Room main could not be saved.*moved, deleted or unmounted");
        Files.move(top.resolve("away"), folder);
        network.until(() -> server.rooms().isEmpty());

        assertThat(Miner.join(network, "ada", 1).gold()).containsExactly(13L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"folder is gone", "another folder is in its place", "link leads nowhere"})
    void aSaveThatCannotBeReachedIsNotTakenForMissing(String trouble) throws IOException {
        Server server = network.start(builder.holdEmptyRooms(Duration.ZERO));
        Miner.join(network, "ada", 12).close();
        network.until(() -> server.rooms().isEmpty());
        Path moved = trouble.startsWith("link") ? folder.resolve("room-main.save") : folder;
        Files.move(moved, top.resolve("away"));
        if (trouble.startsWith("another")) Files.createDirectory(moved);
        if (trouble.startsWith("link")) Files.createSymbolicLink(moved, top.resolve("nowhere"));

        assertThrows(RefusedException.class, () -> Miner.join(network, "ada"));
        assertThat(events.warnings).hasSize(1);

        Files.deleteIfExists(moved);
        Files.move(top.resolve("away"), moved);
        assertThat(Miner.join(network, "ada", 1).gold()).containsExactly(13L);
    }

    @Test
    void aStopTriesAFailingSaveAgain() throws IOException {
        Server server = network.start(builder);
        Miner.join(network, "ada", 12);
        long tick = server.rooms().get(0).simulation().tickNumber();
        Files.move(folder, top.resolve("away"));
        network.transport()
                .schedule(
                        () -> assertDoesNotThrow(() -> Files.move(top.resolve("away"), folder)),
                        3_000 * SimulatedNetwork.MILLI);

        server.close();

        assertThat(savedTick("main")).isEqualTo(tick);
    }

    @Test
    void aFolderIsOneServersAndMustBeWritable() throws IOException {
        Server first = network.start(builder);
        assertThat(assertThrows(IOException.class, () -> network.start(builder)))
                .hasMessageThat()
                .startsWith("Another server is saving its rooms in");
        first.close();
        network.start(builder).close();

        Path file = Files.createFile(top.resolve("file"));
        assertThat(assertThrows(IOException.class, () -> network.start(builder.saveIn(file.resolve("saves")))))
                .hasMessageThat()
                .contains("cannot be written");
    }

    @Test
    void strangersCannotFillTheDiskWithRooms() throws IOException {
        Server server = network.start(builder.maxSavedRooms(1).holdEmptyRooms(Duration.ZERO));
        network.client().room("watched").watch(Mine.view(new Mine.Log())).close();
        network.until(() -> server.rooms().isEmpty());
        Miner.join(network, "ada", 12).close();
        network.until(() -> server.rooms().isEmpty());

        assertThat(assertThrows(
                        RefusedException.class, () -> new Miner(network.client().room("other"))))
                .hasMessageThat()
                .isEqualTo("The server is full: it has saved 1 rooms.");
        assertThat(Miner.join(network, "ada", 1).gold()).containsExactly(13L);
    }

    @Test
    void nothingThatTheHostsCodeThrowsCostsARoom() throws IOException {
        List<Long> laterActions = new ArrayList<>();
        Server server = network.start(builder.listener(new ServerListener() {
            @Override
            public void roomOpened(Room room) {
                room.runner()
                        .beforeTick(room.simulation()::close)
                        .afterTick(() -> {
                            throw new NoClassDefFoundError("Leaderboard");
                        })
                        .afterTick(() -> laterActions.add(room.simulation().tickNumber()));
            }

            @Override
            public void playerJoined(Room room, int player, String account) {
                throw new StackOverflowError();
            }

            @Override
            public void roomClosed(Room room) {
                throw new OutOfMemoryError("in a listener");
            }
        }));
        Miner.join(network, "ada", 12);
        long tick = server.rooms().get(0).simulation().tickNumber();
        server.close();

        assertThat(savedTick("main")).isEqualTo(tick);
        assertThat(laterActions).hasSize((int) tick);
        assertThat(events.warnings).hasSize(4);
    }

    @Test
    void withNoListenerThatTakesThemWarningsGoToTheSystemLogger() throws IOException {
        List<LogRecord> records = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.mecs");
        logger.setFilter(record -> !records.add(record));
        try {
            Server server = network.start(Server.builder(Mine.builder()).listener(new ServerListener() {}));
            server.open("deaf").simulation().submit(new Mine.Dig(1));
            network.frames(2);
            server.close();
            network.start(builder).open("heard").simulation().submit(new Mine.Dig(1));
            network.frames(2);
        } finally {
            logger.setFilter(null);
        }

        assertThat(records.stream().map(LogRecord::getMessage)).containsExactly("Room deaf failed.");
        assertThat(records.get(0).getThrown()).isInstanceOf(TickException.class);
    }
}
