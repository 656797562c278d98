package dev.mecs.online;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.online.mine.Mine;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.net.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;

/** Servers in processes of their own, which are killed or short of heap. {@code -Dmecs.kills=N} kills more often. */
@Timeout(value = 120, unit = TimeUnit.MINUTES, threadMode = ThreadMode.SEPARATE_THREAD)
class ServerProcessTest {
    private static final List<String> ROOMS = List.of("north", "south", "west");

    private final Map<String, Miner> miners = new LinkedHashMap<>();

    @TempDir
    Path folder;

    private ServerProcess server;

    @AfterEach
    void close() throws InterruptedException {
        miners.values().forEach(Miner::close);
        if (server != null) server.close();
    }

    private void join(String room, String account) throws IOException {
        Miner miner = new Miner(server.client()
                .room(room)
                .credentials(account)
                .timeout(Duration.ofSeconds(30))
                .reconnectFor(Duration.ofMinutes(2)));
        miner.view.send(new Mine.Christen(account));
        Miner replaced = miners.put(account, miner);
        if (replaced != null) replaced.close();
    }

    private void dig() {
        for (Miner miner : miners.values()) {
            assertThat(miner.reason()).isEmpty();
            if (miner.client.isConnected()) miner.view.send(new Mine.Dig(1));
            miner.frame();
        }
    }

    /** Plays until each client has heard from the present server. */
    private void checkEachHasItsOwnHero() {
        miners.forEach((account, miner) -> {
            Mine.Found echo = new Mine.Found(miner.view.player(), 2);
            miner.log.finds.clear();
            miner.view.send(new Mine.Christen(account));
            miner.view.send(new Mine.Dig(2));
            Loopback.until(() -> {
                dig();
                return miner.log.finds.contains(echo);
            });
            assertThat(miner.heroes().stream().map(Mine.Hero::name)).containsExactly(account);
        });
    }

    @Test
    void aBusyServerThatIsKilledAtRandomResumesEveryRoomWithEachAccountAtItsHero() throws Exception {
        long seed = Long.getLong("mecs.seed", 1);
        Random random = new Random(seed);
        server = new ServerProcess("256m", folder, 0);
        int port = server.port();
        long furthestBack = 0;
        for (int kill = 0; kill < Integer.getInteger("mecs.kills", 3); kill++) {
            for (String room : ROOMS) {
                join(room, room + random.nextInt(4));
            }
            checkEachHasItsOwnHero();
            long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(random.nextInt(6000));
            Loopback.until(() -> {
                dig();
                return System.nanoTime() - end > 0;
            });
            // Some kills so come just after a client was let in, and while its room is being written.
            String room = ROOMS.get(random.nextInt(ROOMS.size()));
            if (random.nextBoolean()) join(room, room + random.nextInt(4));

            ServerProcess killed = server;
            killed.close();
            server = new ServerProcess("256m", folder, port);
            server.port();

            assertThat(killed.otherLines.stream().filter(line -> line.startsWith("warning")))
                    .isEmpty();
            Loopback.until(() -> server.openedAt.keySet().containsAll(ROOMS));
            for (String name : ROOMS) {
                furthestBack = Math.max(furthestBack, killed.lastTick.get(name) - server.openedAt.get(name));
            }
            assertThat(furthestBack).isAtMost(5 * 60);
            checkEachHasItsOwnHero();
        }
        System.out.println("The furthest that a room went back was " + furthestBack + " ticks.");
    }

    @Test
    void aSecondProcessCannotHaveTheFolder() throws Exception {
        server = new ServerProcess("64m", folder, 0);
        server.port();

        assertThat(assertThrows(
                        IOException.class,
                        () -> Server.builder(Mine.builder())
                                .port(0)
                                .saveIn(folder)
                                .start()))
                .hasMessageThat()
                .startsWith("Another server is saving its rooms in");
    }

    private int savedOre(String room) throws IOException {
        try (Simulation sim = Mine.builder().build()) {
            sim.restore(Snapshot.read(folder.resolve("room-" + room + ".save")));
            return sim.entities().with(Mine.Ore.class).size();
        }
    }

    @Test
    void aJoinThatDoesNotFitTheHeapIsRefusedAndRoomsThatFitOnlyOneAtATimeAreAllSaved() throws Exception {
        List<String> rooms = List.of("a", "b", "c", "d");
        server = new ServerProcess(
                "96m",
                folder,
                0,
                rooms.stream().flatMap(room -> Stream.of(room, "1400000")).toArray(String[]::new));

        assertThat(assertThrows(
                        IOException.class,
                        () -> new Miner(server.client().room("a").timeout(Duration.ofMinutes(1)))))
                .hasMessageThat()
                .contains("-Xmx");
        server.terminate();

        for (String room : rooms) {
            assertWithMessage("%s", server.otherLines).that(savedOre(room)).isEqualTo(1_400_000);
        }
    }
}
