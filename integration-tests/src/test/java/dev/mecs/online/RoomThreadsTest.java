package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.net.ServerListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;

/** Rooms, the host's threads and a closing server, which meet on real threads. */
@Timeout(value = 180, threadMode = ThreadMode.SEPARATE_THREAD)
class RoomThreadsTest {
    private final Events events = new Events();
    private final Bazaar.Quirks quirks = new Bazaar.Quirks();
    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private final Server.Builder builder =
            Loopback.server(Server.builder(Bazaar.builder(quirks))).listener(events);

    @TempDir
    Path folder;

    @Test
    void ofTwoRoomsThatWouldWaitForEachOtherOneIsRefusedAndBothGoOn() throws IOException {
        CompletableFuture<Server> started = new CompletableFuture<>();
        Phaser bothInATick = new Phaser(2) {
            @Override
            protected boolean onAdvance(int phase, int parties) {
                return true;
            }
        };
        builder.threads(2).listener(new ServerListener() {
            @Override
            public void ticked(Room room, long nanos) {
                if (!started.isDone() || bothInATick.isTerminated()) return;
                bothInATick.arriveAndAwaitAdvance();
                started.join().rooms().forEach(other -> other.simulation().tickNumber());
            }
        });
        try (Server server = builder.start()) {
            server.open("first");
            server.open("second");
            started.complete(server);
            Loopback.until(() -> !events.warnings.isEmpty());
            for (Room room : server.rooms()) {
                long tick = room.simulation().tickNumber();
                Loopback.until(() -> room.simulation().tickNumber() > tick);
            }
            assertThat(server.rooms()).hasSize(2);
        }
        assertThat(events.warnings).hasSize(1);
        assertThat(events.warnings.get(0)).containsMatch("would wait for ever.*use submit");
    }

    @Test
    void theHostsThreadsTakeTurnsAtARoom() throws Exception {
        try (Server server = builder.start()) {
            Simulation sim = server.open("main").simulation();
            Runnable host = () -> {
                for (int i = 0; i < 2_000; i++) {
                    sim.edit().spawn(new Bazaar.Spot(i));
                    sim.checksum();
                }
            };
            CompletableFuture<Void> other = CompletableFuture.runAsync(host);
            host.run();
            other.get();
            assertThat(sim.entities().with(Bazaar.Spot.class)).hasSize(4_000);
        }
    }

    @Test
    void anInterruptWhileTheServerClosesLosesNoSaveAndIsKept() throws Exception {
        boolean kept = whileClosing((room, closer) -> {
            closer.interrupt();
            Loopback.until(() -> !closer.isAlive() || !closer.isInterrupted());
        });
        assertThat(kept).isTrue();
        assertThat(Snapshot.read(folder.resolve("room-main.save")).tickNumber()).isAtLeast(1);
    }

    @Test
    void aGameThatIsEndedAsTheServerClosesDoesNotComeBack() throws Exception {
        whileClosing((room, closer) -> room.end("The match is over."));
        assertThat(Files.exists(folder.resolve("room-main.save"))).isFalse();
    }

    @Test
    void theThreadThatStoodInForAHungOneGoesAgain() throws Exception {
        Set<Thread> tickers = ConcurrentHashMap.newKeySet();
        builder.threads(1).listener(new ServerListener() {
            @Override
            public void ticked(Room room, long nanos) {
                tickers.add(Thread.currentThread());
            }
        });
        try (Server server = builder.start()) {
            try {
                hang(server);
                quirks.inTick = () -> {};
                server.open("other");
                Loopback.until(() -> !tickers.isEmpty());
            } finally {
                release.complete(null);
            }
            Loopback.until(() -> tickers.size() > 1);
            Loopback.until(() -> tickers.stream().filter(Thread::isAlive).count() == 1);
        }
    }

    /**
     * Acts while a closing server waits for a room's tick, and says whether the closing thread was left interrupted.
     */
    private boolean whileClosing(BiConsumer<Room, Thread> action) throws Exception {
        Server server = builder.saveIn(folder).start();
        FutureTask<Boolean> closing = new FutureTask<>(() -> {
            server.close();
            return Thread.interrupted();
        });
        Thread closer = new Thread(closing);
        try {
            Room room = hang(server);
            closer.start();
            Loopback.until(() -> closer.getState() == Thread.State.TIMED_WAITING);
            action.accept(room, closer);
        } finally {
            release.complete(null);
        }
        return closing.get();
    }

    @Test
    void aRoomThatTheServerGivesUpOnEndsAndSaysWhy() throws Exception {
        try (Server server =
                builder.saveIn(folder).timeout(Duration.ofSeconds(1)).start()) {
            Room room = hang(server);
            assertThat(assertThrows(IOException.class, server::close))
                    .hasMessageThat()
                    .contains("stuck in a tick");
            assertThat(room.ended().toCompletableFuture().isDone()).isTrue();
            assertThat(assertThrows(ExecutionException.class, room.ended().toCompletableFuture()::get))
                    .hasMessageThat()
                    .contains("Room main was stuck in a tick");
        } finally {
            release.complete(null);
        }
    }

    /** Opens a room, which then stays in a tick until it is released. */
    private Room hang(Server server) throws IOException {
        CompletableFuture<Void> hung = new CompletableFuture<>();
        quirks.inTick = () -> {
            hung.complete(null);
            release.join();
        };
        Room room = server.open("main");
        Loopback.until(hung::isDone);
        return room;
    }
}
