package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.net.Agones;
import dev.mecs.runtime.net.Room;
import dev.mecs.runtime.net.Server;
import dev.mecs.sample.platformer.PlatformerSetup;
import dev.mecs.sample.platformer.level.Levels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgonesTest {
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void itRetriesUntilReadyCountsRoomsAndShutsDownAfterSaving(@TempDir Path saves) throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar()) {
            sidecar.outages.putAll(
                    Map.of("/health", 2, "/gameserver", 1, "/ready", 1, "/v1beta1/counters/rooms", 1, "/shutdown", 1));
            AtomicBoolean savedFirst = new AtomicBoolean();
            sidecar.onShutdown = () -> savedFirst.set(Files.exists(saves.resolve("room-b.save")));
            try (Server server = server(Agones.onPort(sidecar.port(), warnings::add))
                    .saveIn(saves)
                    .start()) {
                Programs.await("ready", () -> sidecar.state, "Ready"::equals);
                assertThat(sidecar.annotations).containsExactly("agones.dev/sdk-fingerprint", server.fingerprint());
                int beats = sidecar.healthCalls.get();

                Room first = server.open("a");
                server.open("b");
                Programs.await("two rooms", () -> sidecar.rooms, rooms -> rooms == 2);
                first.end("Over.");
                Programs.await("one room", () -> sidecar.rooms, rooms -> rooms == 1);
                assertThat(sidecar.healthCalls.get()).isGreaterThan(beats);
            }

            assertThat(sidecar.state).isEqualTo("Shutdown");
            assertThat(savedFirst.get()).isTrue();
            assertThat(sidecar.violations).isEmpty();
            assertThat(String.join("\n", warnings)).contains("did not take POST /ready");
        }
    }

    @Test
    void aServerThatHasFallenIdleClosesItself() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar();
                Server server = server(
                                Agones.onPort(sidecar.port(), warnings::add).closeWhenIdle(Duration.ZERO))
                        .start()) {
            Programs.await("ready", () -> sidecar.state, "Ready"::equals);
            server.open("a").end("Over.");

            Programs.await("the end", server.ended().toCompletableFuture()::isDone, done -> done);
            assertThat(sidecar.state).isEqualTo("Shutdown");
        }
    }

    @Test
    void aSidecarThatNeverAnswersWellKeepsNoServerFromClosing() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar()) {
            sidecar.outages.putAll(Map.of("/health", Integer.MAX_VALUE, "/shutdown", Integer.MAX_VALUE));
            server(Agones.onPort(sidecar.port(), warnings::add)).start().close();

            assertThat(sidecar.state).isEqualTo("Scheduled");
            assertThat(warnings.stream().filter(line -> line.contains("POST /shutdown")))
                    .hasSize(1);
        }
    }

    @Test
    void readyWaitsUntilTheFingerprintShows() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar()) {
            sidecar.writesWait = true;
            try (Server server = server(agones(sidecar)).start()) {
                awaitHeartbeats(sidecar);
                assertThat(sidecar.state).isEqualTo("Scheduled");

                sidecar.writesWait = false;
                Programs.await("ready", () -> sidecar.state, "Ready"::equals);
                assertThat(sidecar.annotations).containsEntry("agones.dev/sdk-fingerprint", server.fingerprint());
            }
        }
    }

    @Test
    void anAllocationIsHeldUntilItsRoomOpensOrItsTimeIsUp() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar()) {
            Agones agones = agones(sidecar).holdAllocations(Duration.ofHours(1));
            try (Server server = server(agones).start()) {
                allocate(sidecar, 3);
                Room room = server.open("a");
                awaitHeartbeats(sidecar);
                assertThat(sidecar.rooms).isEqualTo(3);

                // A fourth comes while the sidecar has yet to write that the room has closed.
                sidecar.writesWait = true;
                room.end("Over.");
                Programs.await("the difference", sidecar::hasUnwrittenCounter, has -> has);
                allocate(sidecar, 1);
                sidecar.writesWait = false;
                server.open("b");
                awaitHeartbeats(sidecar);
                assertThat(sidecar.rooms).isEqualTo(3);

                agones.holdAllocations(Duration.ZERO);
                Programs.await("only the open room", () -> sidecar.rooms, rooms -> rooms == 1);
                assertThat(sidecar.violations).isEmpty();
            }
        }
    }

    @Test
    void aLostAnswerNeitherUndoesAnAllocationNorGivesARoomBackTwice() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar()) {
            sidecar.lostAnswers.add("POST /ready");
            try (Server server =
                    server(agones(sidecar).holdAllocations(Duration.ofHours(1))).start()) {
                allocate(sidecar, 3);
                Room room = server.open("a");
                awaitHeartbeats(sidecar);
                sidecar.lostAnswers.add("PATCH /v1beta1/counters/rooms");
                room.end("Over.");
                Programs.await("the difference", sidecar.lostAnswers::isEmpty, lost -> lost);
                awaitHeartbeats(sidecar);

                assertThat(sidecar.rooms).isEqualTo(2);
                assertThat(sidecar.state).isEqualTo("Allocated");
            }
        }
    }

    @Test
    void anAllocationAtTheLastMomentKeepsAnIdleServerOpen() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar();
                Server server = server(
                                agones(sidecar).closeWhenIdle(Duration.ZERO).holdAllocations(Duration.ofHours(1)))
                        .start()) {
            Programs.await("ready", () -> sidecar.state, "Ready"::equals);
            sidecar.allocateBeforeClosing = true;
            server.open("a").end("Over.");
            Programs.await("the allocation", () -> sidecar.state, state -> !state.equals("Ready"));
            assertThat(sidecar.state).isEqualTo("Allocated");

            Programs.await("its place", () -> sidecar.rooms == 1 && sidecar.capacity > 0, held -> held);
            awaitHeartbeats(sidecar);
            assertThat(List.of(sidecar.rooms, sidecar.capacity))
                    .containsExactly(1L, StandInSidecar.CAPACITY)
                    .inOrder();
            assertThat(sidecar.state).isEqualTo("Allocated");
        }
    }

    @Test
    void aServerWhosePlayersNeverComeCloses() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar();
                Server server = server(
                                agones(sidecar).closeWhenIdle(Duration.ZERO).holdAllocations(Duration.ZERO))
                        .start()) {
            awaitHeartbeats(sidecar);
            allocate(sidecar, 1);

            Programs.await("the end", server.ended().toCompletableFuture()::isDone, done -> done);
            assertThat(sidecar.state).isEqualTo("Shutdown");
            assertThat(sidecar.capacity).isEqualTo(0);
        }
    }

    @Test
    void aServerThatTheFleetHasOutdatedTakesNoAllocationsAndClosesAfterItsLastRoom() throws Exception {
        String fleet = Files.readString(Path.of("deploy", "fleet.yaml"));
        Matcher label = Pattern.compile("allocationOverflow:.*\\s+labels:\\s+(\\S+): \"(.*)\"")
                .matcher(fleet);
        assertThat(label.find()).isTrue();
        try (StandInSidecar sidecar = new StandInSidecar();
                Server server =
                        server(agones(sidecar).holdAllocations(Duration.ZERO)).start()) {
            allocate(sidecar, 1);
            Room room = server.open("a");

            sidecar.labels.put(label.group(1), label.group(2));
            Programs.await("no capacity", () -> sidecar.capacity, capacity -> capacity == 0);
            awaitHeartbeats(sidecar);
            assertThat(sidecar.allocate()).isFalse();
            assertThat(sidecar.state).isEqualTo("Allocated");

            room.end("Over.");
            Programs.await("the end", server.ended().toCompletableFuture()::isDone, done -> done);
            assertThat(sidecar.state).isEqualTo("Shutdown");
            assertThat(warnings).isEmpty();
        }
    }

    private static void allocate(StandInSidecar sidecar, int rooms) throws Exception {
        Programs.await("ready", () -> sidecar.state, state -> !state.equals("Scheduled"));
        for (int i = 0; i < rooms; i++) {
            assertThat(sidecar.allocate()).isTrue();
        }
    }

    /** Waits until the listener has seen all that is so now, and what it did about that has been written. */
    private static void awaitHeartbeats(StandInSidecar sidecar) throws Exception {
        int before = sidecar.healthCalls.get();
        Programs.await("heartbeats", sidecar.healthCalls::get, calls -> calls >= before + 2);
        Programs.await("the counter", sidecar::hasUnwrittenCounter, has -> !has || sidecar.writesWait);
    }

    private Agones agones(StandInSidecar sidecar) {
        return Agones.onPort(sidecar.port(), warnings::add);
    }

    private static Server.Builder server(Agones agones) {
        return Server.builder(PlatformerSetup.builder(Levels.cave())).port(0).listener(agones);
    }
}
