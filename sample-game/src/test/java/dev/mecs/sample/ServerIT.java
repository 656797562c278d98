package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.sample.platformer.sim.Platformer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The jar's server as a process, with real signals. */
class ServerIT {
    private static final String HALL = "........\nS..o#..X\n########";

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There, destroying a process sends no signal.")
    void afterSigtermARestartResumesTheRoomAndItsPlayerComesBack() throws Exception {
        Files.writeString(folder.resolve("hall"), HALL);
        Programs.Sample first = programs.sample(folder, "server --port 0 --saves saves --level hall");
        String invitation = awaitLine(first, "Join with: (.*)");
        Programs.Sample client = programs.sample(folder, invitation + " --json --every 10 --name ada");
        String hero = awaitLine(client, "\"@id\":\"(\\w+)\"[^@]*\"Controls\"");
        send(client, "{\"Steer\": {\"hero\": \"" + hero + "\", \"run\": \"RIGHT\"}}");
        awaitLine(client, "(\"coins\":1)");

        first.process().destroy();
        assertThat(first.result().out())
                .containsAtLeast("Room main: player 1 joined as ada", "Stopped")
                .inOrder();
        assertThat(first.result().err()).isEmpty();
        String port = awaitLine(first, "Listening on .*:(\\d+)");
        Programs.Sample second = programs.sample(folder, "server --port " + port + " --saves saves --level hall");
        assertThat(awaitLine(second, "Join with: (.*)")).isEqualTo(invitation);
        assertThat(Long.parseLong(awaitLine(second, "Room main opened at tick (\\d+)")))
                .isGreaterThan(0);

        // The same hero jumps the step, and keeps its coin.
        send(client, "{\"Steer\": {\"hero\": \"" + hero + "\", \"run\": \"RIGHT\", \"jump\": true}}");
        assertThat(awaitLine(client, "(?m)^(.*\"finished\":true.*)")).contains("\"coins\":1");
        client.process().getOutputStream().close();
        assertThat(client.result().exit()).isEqualTo(0);
        assertThat(client.result().err()).contains("Back as player 1.");
        awaitLine(second, "(player 1 left)");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There, destroying a process sends no signal.")
    void prometheusAndAgonesHearOfAPlayerThatMecsJarSeats() throws Exception {
        try (StandInSidecar sidecar = new StandInSidecar()) {
            programs.setEnvironment("AGONES_SDK_HTTP_PORT", String.valueOf(sidecar.port()));
            Programs.Sample server = programs.sample(folder, "server --port 0 --metrics 0 --agones");
            URI page = URI.create(awaitLine(server, "Metrics at (.*)"));
            assertThat(InetAddress.getByName(page.getHost()).isLoopbackAddress())
                    .isTrue();
            Programs.Sample player = programs.jar(
                    folder,
                    Path.of("..", "mecs-diagnostics", "target", "mecs.jar"),
                    "play --game " + Platformer.class.getName() + " " + awaitLine(server, "Join with: platformer (.*)"),
                    "-cp",
                    Programs.JAR);
            awaitLine(player, "(\"Controls\")");

            String metrics = scrape(page);
            assertThat(metrics.lines().toList())
                    .containsAtLeast("mecs_rooms 1.0", "mecs_players 1.0", "mecs_dropped_clients_total 0.0");
            assertThat(metrics).contains("\nmecs_tick_drops_total{reason=\"wrong_state\"} 0.0");
            for (String name : List.of("tick_seconds_count", "sent_bytes_total", "received_bytes_total")) {
                assertThat(metrics).containsMatch("\nmecs_" + name + " [1-9]");
            }
            for (String name :
                    List.of("overruns_total", "late_ticks_total", "lost_datagrams_total", "tick_seconds_bucket")) {
                assertThat(metrics).contains("\nmecs_" + name);
            }
            assertThat(metrics).doesNotContain("main");
            Programs.await("the room counter", () -> sidecar.rooms, rooms -> rooms == 1);
            Programs.await("ready", () -> sidecar.state, "Ready"::equals);

            server.process().destroy();
            assertThat(server.result().err()).isEmpty();
            assertThat(sidecar.state).isEqualTo("Shutdown");
            assertThat(sidecar.violations).isEmpty();
            assertThat(player.result().err())
                    .containsExactly("error: The connection has ended. The server has stopped.");
        }
    }

    @Test
    void outsideAPodAgonesIsRefused() throws Exception {
        programs.setEnvironment("AGONES_SDK_HTTP_PORT", "");
        programs.sample(folder, "server --port 0 --agones").result().assertFails(2, "AGONES_SDK_HTTP_PORT");
    }

    private static String scrape(URI page) throws IOException {
        try (InputStream in = page.toURL().openStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static void send(Programs.Sample client, String line) throws IOException {
        client.process().getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
        client.process().getOutputStream().flush();
    }

    /** The pattern's group, in the first whole line of output that has it. */
    private static String awaitLine(Programs.Sample sample, String regex) throws Exception {
        Pattern pattern = Pattern.compile(regex + ".*\n");
        String out = Programs.await(
                regex,
                () -> Files.readString(sample.out()) + Files.readString(sample.err()),
                text -> pattern.matcher(text).find());
        return pattern.matcher(out).results().findFirst().orElseThrow().group(1);
    }
}
