package dev.mecs.inspector;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Simulations;
import dev.mecs.diagnostics.inspector.Inspector;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Runner;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the inspector accepts and refuses, without a browser. */
@Timeout(120)
class ServerTest {
    @RegisterExtension
    final Simulations games = new Simulations(FarmRegistry.get());

    private final Simulation sim = games.start();
    private final Entity cow = sim.edit().spawn(Farm.animal("Ada"), new Farm.Position(1, 2), new Farm.Velocity(0));
    private final Inspector inspector = Inspector.attach(sim);
    private final Visitor visitor = new Visitor(inspector.url());

    @AfterEach
    void detach() {
        inspector.close();
    }

    private HttpResponse<String> set(String path, String text) throws Exception {
        return visitor.post("set", "entity", "0v1", "type", path.split("/", -1)[0], path, text);
    }

    @Test
    void onlyItsOwnPageIsAnswered() throws Exception {
        URI url = inspector.url();
        String root = url.getPath();
        String host = "Host: " + url.getAuthority();
        String origin = "Origin: http://" + url.getAuthority();
        assertThat(url.toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
        assertThat(visitor.raw("GET", root, host)).contains("default-src 'none'");
        assertThat(visitor.raw("GET", root, "Host: localhost:9")).startsWith("HTTP/1.1 200");
        assertThat(visitor.raw("POST", root + "game", host, origin)).startsWith("HTTP/1.1 200");

        assertThat(visitor.raw("GET", "/", host)).contains("token is wrong");
        assertThat(visitor.raw("POST", "/" + "0".repeat(32) + "/game", host, origin))
                .contains("token is wrong");
        assertThat(visitor.raw("GET", root, "Host: localhost.example")).contains("The Host must");
        assertThat(visitor.raw("GET", root, "Accept: */*")).contains("The Host must");
        assertThat(visitor.raw("POST", root + "game", host)).contains("The Origin must");
        assertThat(visitor.raw("POST", root + "game", host, "Origin: http://127.0.0.1:9"))
                .contains("The Origin must");
        assertThat(visitor.raw("GET", root, host, "Origin: null")).contains("The Origin must");
        for (String name : List.of("game", "Inspector.class", "../report/format/page.js", "missing.js")) {
            assertThat(visitor.raw("GET", root + name, host)).startsWith("HTTP/1.1 404");
        }
        assertThat(visitor.post("state", "entity", "x".repeat(1 << 20)).statusCode())
                .isEqualTo(413);
        assertThat(visitor.post("state").statusCode()).isEqualTo(400);
        assertThat(visitor.post("clock", "action", "pause").body()).contains("Runner");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Position/x    | 1,5                                       | a number that a float holds
            Position/x    | 1e39                                      | a number that a float holds
            Position/x    | 1f                                        | a number that a float holds
            Position/x    | ''                                        | a number that a float holds
            Position/z    | 1                                         | no field
            Animal/legs   | 128                                       | from -128 to 127
            Animal/legs   | 1.5                                       | from -128 to 127
            Animal/tag    | 1e9999                                    | a whole number
            Animal/mood   | GLAD                                      | one of [CALM, CROSS]
            Animal/tame   | yes                                       | true or false
            Animal/mark   | ab                                        | one character
            Animal/name   | ééééééééééééééééééééé                     | at most 40 bytes
            Animal/friend | 12                                        | such as 12v1
            Animal/path   | 3                                         | from 0 to 2
            Animal/path/0 | 1                                         | no element 0
            """)
    void aWrongValueIsBlamedOnItsFieldAndChangesNothing(String path, String text, String reason) throws Exception {
        long before = sim.checksum();
        String answer = set(path, text).body();
        assertThat(answer).contains(reason);
        assertThat(answer).contains("\"field\":\"" + path + "\"");
        assertThat(sim.checksum()).isEqualTo(before);
    }

    @Test
    void whatIsTypedArrivesExactly() throws Exception {
        set("Position/x", " -0 ");
        set("Position/y", ".1");
        set("Animal/tag", "9007199254740993");
        set("Animal/name", " a\\u000Ab$1 ");
        set("Animal/weight", "-Infinity");
        Farm.Animal animal = sim.entities().get(cow, Farm.Animal.class);
        assertThat(sim.entities().get(cow, Farm.Position.class)).isEqualTo(new Farm.Position(-0f, 0.1f));
        assertThat(List.of(animal.tag(), animal.name(), animal.weight()))
                .containsExactly(9007199254740993L, " a\nb$1 ", Double.NEGATIVE_INFINITY);
    }

    @Test
    void whatTheGameItselfRefusesNeverReachesATick() throws Exception {
        set("Animal/path", "1");
        long before = sim.checksum();
        assertThat(set("Animal/path/0/row", "-1").body()).contains("The row is negative.");
        assertThat(visitor.post("submit", "player", "0", "type", "Push", "Push/entity", "0v1", "Push/x", "101")
                        .body())
                .contains("too hard");
        assertThat(visitor.post("submit", "player", "65", "type", "Bell").body())
                .contains("0 to 64");
        assertThat(visitor.post("add", "entity", "0v1", "type", "ChildOf", "ChildOf/parent", "0v1")
                        .body())
                .contains("own ancestor");
        assertThat(visitor.post("spawn", "type", "ChildOf", "ChildOf/parent", "7v1")
                        .body())
                .contains("not alive");
        assertThat(visitor.post("spawn", "type", "Weather").statusCode()).isEqualTo(400);
        assertThat(visitor.post("destroy", "entity", "0v2").body()).contains("dead");
        sim.tick();
        assertThat(sim.checksum()).isEqualTo(before);
    }

    @Test
    void aRecordingReplaysEditsThatCameWhileItRan(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("farm.mecsrec");
        Recording recording = sim.record(file);
        try (Runner runner = Runner.of(sim).speed(20).start()) {
            for (int round = 1; round <= 5; round++) {
                String calf = "1v" + round;
                for (HttpResponse<String> answer : List.of(
                        set("Velocity/x", "" + round),
                        visitor.post("spawn", "type", "Position", "Position/x", "3", "type", "Fence"),
                        visitor.post("add", "entity", calf, "type", "Velocity"),
                        visitor.post("submit", "player", "0", "type", "Push", "Push/entity", "0v1", "Push/x", "2"),
                        visitor.post("state", "entity", calf, "parent", "", "offset", "0"),
                        visitor.post("remove", "entity", calf, "type", "Fence"),
                        visitor.post("destroy", "entity", calf))) {
                    assertWithMessage(answer.body()).that(answer.statusCode()).isEqualTo(200);
                }
                // The push must land before the next round sets the velocity.
                long tick = sim.betweenTicks(sim::tickNumber);
                while (sim.betweenTicks(sim::tickNumber) == tick) {
                    Thread.sleep(1);
                }
            }
            runner.pause();
        }
        sim.tick();
        recording.close();
        assertThat(sim.entities().get(cow, Farm.Velocity.class).x()).isEqualTo(7);
        try (Replay replay = Replay.open(file, Simulation.builder(FarmRegistry.get()))) {
            assertThat(replay.verify()).isEmpty();
            assertThat(replay.simulation().checksum()).isEqualTo(sim.checksum());
        }
    }

    @Test
    void ticksAreMeasuredOnlyWhileAPageAsks() throws Exception {
        sim.tick();
        assertThat(sim.report().nanos()).isEqualTo(0);
        visitor.post("state", "entity", "");
        sim.tick();
        assertThat(sim.report().nanos()).isGreaterThan(0);
        while (sim.report().nanos() > 0) {
            Thread.sleep(50);
            sim.tick();
        }
    }

    @Test
    void aHalfSentRequestHoldsUpNothing() throws Exception {
        URI url = inspector.url();
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            String start = "POST %sstate HTTP/1.1\r\nHost: localhost\r\nOrigin:"
                    + " http://localhost\r\nContent-Length: 99\r\n\r\nent".formatted(url.getPath());
            socket.getOutputStream().write(start.getBytes(StandardCharsets.UTF_8));
            sim.tick();
            assertThat(visitor.post("state", "entity", "").body()).contains("\"tick\":1");
            inspector.close();
        }
    }

    @Test
    void aPortIsTakenUntilItIsClosed() throws Exception {
        int port = inspector.url().getPort();
        assertThat(assertThrows(UncheckedIOException.class, () -> Inspector.attach(sim, port)))
                .hasMessageThat()
                .contains("port " + port);
        assertThrows(IllegalArgumentException.class, () -> Inspector.attach(sim, 65_536));
        visitor.post("focus", "entity", "0v1");
        assertThat(inspector.focus()).hasValue(cow);
        inspector.close();
        assertThat(inspector.focus()).isEmpty();
        try (Inspector again = Inspector.attach(sim, port)) {
            assertThat(again.url().getPort()).isEqualTo(port);
            assertThat(again.url()).isNotEqualTo(inspector.url());
        }
    }

    /** Never closes what it attaches. */
    static final class Forgetful {
        private Forgetful() {}

        public static void main(String[] args) throws IOException {
            URI url = Inspector.attach(Simulation.builder(FarmRegistry.get()).build())
                    .url();
            System.out.print(new Visitor(url)
                    .raw("HEAD", url.getPath(), "Host: localhost")
                    .substring(0, 12));
        }
    }

    @Test
    void itPrintsNothingAndLetsTheJvmEnd() throws Exception {
        assertThat(Jvm.current().run(Forgetful.class)).isEqualTo("HTTP/1.1 403");
    }
}
