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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgonesTest {
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Test
    void itRetriesUntilReadyCountsRoomsAndShutsDownAfterSaving(@TempDir Path saves) throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar()) {
            sidecar.outages.putAll(Map.of("/health", 2, "/ready", 1, "/v1beta1/counters/rooms", 1, "/shutdown", 1));
            AtomicBoolean savedFirst = new AtomicBoolean();
            sidecar.onShutdown = () -> savedFirst.set(Files.exists(saves.resolve("room-b.save")));
            try (Server server = server(Agones.onPort(sidecar.port(), warnings::add))
                    .saveIn(saves)
                    .start()) {
                Programs.await("ready", () -> sidecar.state, "Ready"::equals);
                assertThat(sidecar.annotations).containsExactly("agones.dev/sdk-fingerprint", server.fingerprint());
                int beats = sidecar.healthCalls.get();
                sidecar.state = "Allocated";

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

    private static Server.Builder server(Agones agones) {
        return Server.builder(PlatformerSetup.builder(Levels.cave())).port(0).listener(agones);
    }
}
