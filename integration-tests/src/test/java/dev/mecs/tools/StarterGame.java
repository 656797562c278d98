package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.View;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.schema.ViewMirror;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.MatchResult;

/** The starter's game, as a build tool runs it and as it is shipped, on an X server of the test's own. */
final class StarterGame implements AutoCloseable {
    private static final float LEFT_WALL = 20;
    private static final int ENDED_BY_SIGTERM = 143;
    private static final String WRONG_PIN = "0".repeat(64);
    private static final String LISTENING = "Listening on (\\S+) \\(UDP\\)\nFingerprint (\\S+)\n";

    private final Path folder;
    private final Path classes;
    private final Path xdotool = Tools.onPath("xdotool");
    private final Tools.Started display;
    private Map<String, String> environment = Map.of();

    StarterGame(Path folder, Path classes) throws IOException {
        this.folder = folder;
        this.classes = classes;
        List<String> options = List.of("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24".split(" "));
        display = Tools.start(Tools.JDK, folder, Map.of(), Tools.onPath("Xvfb"), options);
    }

    /** Joins as the game says to, sees its window's keys move the first hero, and quits that window. */
    void playWithASecondPlayer(List<Object> tool, List<String> arguments) throws Exception {
        environment = Map.of("DISPLAY", ":" + display.await("(?m)^(\\d+)\n").group(1));
        try (Tools.Started build = Tools.start(Tools.JDK, folder, environment, tool, arguments)) {
            join(build.await("args=\"(localhost:\\d+) (\\S+)\"\n"));
            press("key Escape");
            assertThat(build.awaitEnd().succeeded()).doesNotContain("[WARNING]");
        }
    }

    /**
     * Plays in the application's window on the container's server, and stops that. The application, as a server, must
     * then go on from what is on the container's volume.
     */
    void playWhatIsShipped(Path application, Container container) throws Exception {
        // Nothing in this environment leads to a JDK.
        List<Object> alone = List.of("env", "-i", "PATH=", "DISPLAY=" + environment.get("DISPLAY"), application);
        List<String> loopback = List.of("127.0.0.1", "0");
        String fingerprint;
        long tick;
        try (Tools.Started server = container.run(loopback)) {
            MatchResult listening = server.await(LISTENING);
            fingerprint = listening.group(2);
            try (Tools.Started window =
                    Tools.start(Tools.JDK, folder, Map.of(), alone, listening.group(1), fingerprint)) {
                server.await("player 1 joined", window);
                tick = join(listening);
                press("key Escape");
                assertThat(window.awaitEnd().succeeded()).doesNotContain("Exception");
            }
            try (Tools.Started refused =
                    Tools.start(Tools.JDK, folder, Map.of(), alone, listening.group(1), WRONG_PIN)) {
                refused.await("certificate");
                press("search --sync --onlyvisible --name my-game windowfocus --sync key Escape");
                assertThat(refused.awaitEnd().succeeded()).doesNotContain("Exception");
            }
            stop(server);
        }
        try (Tools.Started server = Tools.start(Tools.JDK, container.volume(), Map.of(), alone, "server", loopback)) {
            MatchResult listening = server.await(LISTENING);
            assertThat(listening.group(2)).isEqualTo(fingerprint);
            assertThat(Long.parseLong(server.await("opened at tick (\\d+)\n").group(1)))
                    .isAtLeast(tick);
            try (URLClassLoader loader = Build.load(classes);
                    Client client = connect(listening, loader)) {
                await(client.view(), "a later tick", () -> client.view().tickNumber() > tick);
            }
            stop(server);
        }
    }

    private static void stop(Tools.Started server) throws Exception {
        server.process().toHandle().destroy();
        Tools.Run run = server.awaitEnd();
        assertThat(run.log()).endsWith("closed\nStopped\n");
        assertThat(run.log()).doesNotContain("Warning: ");
        assertThat(run.status()).isEqualTo(ENDED_BY_SIGTERM);
    }

    /** Plays beside a window, and gives the last tick that it saw. */
    private long join(MatchResult addressAndFingerprint) throws Exception {
        try (URLClassLoader loader = Build.load(classes);
                Client client = connect(addressAndFingerprint, loader)) {
            play(client);
            return client.view().tickNumber();
        }
    }

    private static Client connect(MatchResult addressAndFingerprint, ClassLoader loader) throws Exception {
        GameRegistry game = Build.registry(loader, "game.Gems");
        return Client.builder(addressAndFingerprint.group(1))
                .pin(addressAndFingerprint.group(2))
                .predict(Simulation.builder(game))
                .join(View.builder(ViewMirror.plainView(game)));
    }

    private void play(Client client) throws Exception {
        View view = client.view();
        ViewMirror mirror = ViewMirror.of(view);
        await(view, "two heroes", () -> heroes(mirror).size() == 2);
        await(view, "prediction", () -> client.prediction().ticksAhead() > 0);
        press("search --onlyvisible --name my-game windowfocus --sync keydown Left");
        await(view, "a hero at the left wall", () -> heroes(mirror).contains(LEFT_WALL));
        press("keyup Left keydown d");
        await(view, "it to leave the wall", () -> !heroes(mirror).contains(LEFT_WALL));
        press("keyup d");
    }

    /** How far right each hero is. */
    private static List<Object> heroes(ViewMirror mirror) {
        return mirror.with(mirror.schema().type("Score")).stream()
                .map(hero -> mirror.find(hero, mirror.schema().type("Position"))
                        .orElseThrow()
                        .get("x"))
                .toList();
    }

    private static void await(View view, String what, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(1));
        while (!condition.getAsBoolean()) {
            assertWithMessage("Waited for %s", what).that(Instant.now()).isLessThan(deadline);
            assertThat(view.disconnected()).isEmpty();
            Thread.sleep(20);
            view.update(0.02);
        }
    }

    private void press(String actions) throws Exception {
        try (Tools.Started keys = Tools.start(Tools.JDK, folder, environment, xdotool, List.of(actions.split(" ")))) {
            keys.awaitEnd().succeeded();
        }
    }

    @Override
    public void close() throws IOException {
        display.close();
    }
}
