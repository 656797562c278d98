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

/** The starter's game, as a build tool runs it, on an X server of the test's own. */
final class StarterGame implements AutoCloseable {
    private static final float LEFT_WALL = 20;

    private final Path folder;
    private final Path xdotool = Tools.onPath("xdotool");
    private final Tools.Started display;
    private final List<Object> tool;
    private final List<String> arguments;
    private Map<String, String> environment = Map.of();

    StarterGame(Path folder, List<Object> tool, List<String> arguments) throws IOException {
        this.folder = folder;
        this.tool = tool;
        this.arguments = arguments;
        List<String> options = List.of("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24".split(" "));
        display = Tools.start(Tools.JDK, folder, Map.of(), Tools.onPath("Xvfb"), options);
    }

    /** Joins as the game says to, sees its window's keys move the first hero, and quits that window. */
    void playWithASecondPlayer(Path classes) throws Exception {
        environment = Map.of("DISPLAY", ":" + display.await("(?m)^(\\d+)\n").group(1));
        try (Tools.Started build = Tools.start(Tools.JDK, folder, environment, tool, arguments)) {
            MatchResult invitation = build.await("args=\"(localhost:\\d+) (\\S+)\"\n");
            try (URLClassLoader loader = Build.load(classes)) {
                GameRegistry game = Build.registry(loader, "game.Gems");
                try (Client client = Client.builder(invitation.group(1))
                        .pin(invitation.group(2))
                        .predict(Simulation.builder(game))
                        .join(View.builder(ViewMirror.plainView(game)))) {
                    play(client);
                }
            }
            press("key Escape");
            assertThat(build.awaitEnd().succeeded()).doesNotContain("[WARNING]");
        }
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
