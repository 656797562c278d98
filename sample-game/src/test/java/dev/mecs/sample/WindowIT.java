package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The jar's windows under Xvfb. Each step waits for what it should draw, so none depends on the frame rate. */
class WindowIT {
    private static final int BLUE_SUIT = 0x3d9bff;
    private static final int RED_SUIT = 0xff6a4d;
    private static final int HEART = 0xf2435f;
    private static final int GOLD = 0xffd94a;
    private static final int MOSS = 0x35a86b;
    private static final int WALL = 0x6e6a94;
    private static final int CAPTION = 0xa9b4cc;
    private static final List<Integer> SHAPES = List.of(0x8fe3ff, 0xff9a4d, 0xffe66b, 0xf58ae0);

    private static final String FIRST_ENTITY = "0v1";

    /** Small enough to be seen whole. The wall on the left stops a hero at a known place. */
    private static final String HALL = """
            ..................
            ..................
            ..................
            #......S...o....X#
            ##################
            """;

    @RegisterExtension
    final Programs programs = new Programs();

    @TempDir
    Path folder;

    @Test
    void aPersonPlaysToTheEndingStartsAgainAndLeavesARecordingAndASave() throws Exception {
        Display display = new Display(programs, folder);
        Files.writeString(folder.resolve("hall"), HALL);
        Programs.Sample game = programs.sample(folder, "platformer --level hall --record run --save end");
        Picture start = display.await(
                "the hero, rock and three hearts",
                seen -> seen.count(BLUE_SUIT) > 100 && seen.count(MOSS) > 100 && hearts(seen) == 3);
        double home = start.columns(BLUE_SUIT).getAverage();
        display.focus();

        display.send("keydown Left");
        Picture onTheLeft = display.await(
                "the hero on the left",
                seen -> seen.count(BLUE_SUIT) > 100 && seen.columns(BLUE_SUIT).getAverage() < home - 250);
        long suit = onTheLeft.count(BLUE_SUIT);
        display.send("keyup Left keydown Right");
        display.await("the ending", seen -> hasHeadline(seen) && seen.count(BLUE_SUIT) == 0);
        display.send("keyup Right key r");
        // Sparks cover a new hero at first, and a pause would keep them there.
        display.await(
                "a new round",
                seen -> !hasHeadline(seen)
                        && seen.count(BLUE_SUIT) > 0.75 * suit
                        && Math.abs(seen.columns(BLUE_SUIT).getAverage() - home) < 20);
        display.send("key p");
        display.await("the pause", WindowIT::hasHeadline);
        display.send("search --onlyvisible --name MECS windowsize --sync 500 300");
        display.await(
                "the same hero at a third of the size",
                seen -> seen.count(BLUE_SUIT) > 10 && seen.count(BLUE_SUIT) < suit / 5);
        display.send("key q");

        Result played = game.result();
        assertThat(played.out())
                .containsAtLeast(
                        "shots: 0, enemies defeated: 0, pickups: 1", "player 1: still inside, coins: 0, deaths: 0");
        Programs.Sample replay = programs.sample(
                folder,
                "platformer --level hall --replay run --ticks "
                        + played.out().get(0).replaceAll(".* tick (\\d+),.*", "$1"));
        assertThat(replay.result().checksum()).isEqualTo(played.checksum());
        Result loaded = Result.run(
                "platformer",
                "--headless",
                "--level",
                folder.resolve("hall").toString(),
                "--load",
                folder.resolve("end").toString());
        assertThat(loaded.out()).contains("player 1: escaped, coins: 1, deaths: 0");
    }

    @Test
    void botsAreShownInTheirColoursAndPlayAsTheyDoHeadless() throws Exception {
        Display display = new Display(programs, folder);
        String level =
                Files.writeString(folder.resolve("shut"), "...S..#X\n########").toString();
        Programs.Sample game = programs.sample(folder, "platformer --bot --players 2 --level shut");
        display.await("the second hero, in front of the first", seen -> seen.count(RED_SUIT) > 100);
        game.process().destroy();

        String ticks = Programs.await("the report", () -> Files.readString(game.out()), out -> out.contains("checksum"))
                .replaceAll("(?s).* tick (\\d+),.*", "$1");
        Result headless = Result.run("platformer", "--headless", "--players", "2", "--level", level, "--ticks", ticks);
        assertThat(game.result().out())
                .contains(headless.out().get(headless.out().size() - 1));
    }

    @Test
    void bounceMovesPausesPansAndZooms() throws Exception {
        Display display = new Display(programs, folder);
        Programs.Sample game = programs.sample(folder, "bounce");
        Picture first =
                display.await("all four shapes", seen -> SHAPES.stream().allMatch(shape -> seen.count(shape) > 2000));
        display.await("movement", seen -> seen.difference(first) > 0.1);
        display.focus();

        display.send("key p");
        display.await(
                "the pause's shorter caption",
                seen -> caption(seen).getCount() > 0
                        && caption(seen).getMin() > caption(first).getMin() + 100);
        assertThat(first.count(WALL)).isEqualTo(0);
        display.send("key 0");
        Picture whole = display.await("both walls", seen -> wallsApart(seen) > 1200);
        display.send("mousemove 640 360 click --repeat 4 5");
        Picture far = display.await("half the size", seen -> Math.abs(wallsApart(seen) - wallsApart(whole) / 2) < 4);
        display.send("keydown Right");
        display.await(
                "the arena further left",
                seen -> seen.columns(WALL).getMin() < far.columns(WALL).getMin() - 100);
        display.send("keyup Right key q");

        Result result = game.result();
        String ticks = result.out().get(0).replaceFirst("bounce: 10000 entities, (\\d+) ticks.*", "$1");
        assertThat(result.checksum())
                .isEqualTo(Result.run("bounce", "--headless", "--ticks", ticks).checksum());
    }

    @Test
    void theCameraFollowsTheInspectorsFocus() throws Exception {
        Display display = new Display(programs, folder);
        // Entities are made in reading order, so the heart, far out of sight, is the first.
        String level = ".".repeat(30) + "h" + ".".repeat(50) + "S.X\n" + "#".repeat(84);
        Files.writeString(folder.resolve("long"), level);
        Programs.Sample game = programs.sample(folder, "platformer --level long --inspect");
        display.await(
                "the hero alone",
                seen -> seen.count(BLUE_SUIT) > 100 && belowTheBar(seen).count(HEART) == 0);

        order(game, "focus", "entity=" + FIRST_ENTITY);
        display.await(
                "the heart in the middle",
                seen -> seen.count(BLUE_SUIT) == 0
                        && Math.abs(belowTheBar(seen).columns(HEART).getAverage() - Display.WIDTH / 2.0) < 10);
        order(game, "focus", "entity=none");
        display.await("the hero again", seen -> seen.count(BLUE_SUIT) > 100);
    }

    @Test
    void anInspectedHeadlessRunGoesOnUntilItIsStopped() throws Exception {
        Programs.Sample game = programs.sample(folder, "bounce --headless --inspect --entities 10");
        order(game, "destroy", "entity=" + FIRST_ENTITY);
        game.process().destroy();
        assertThat(game.result().out().get(1)).startsWith("bounce: 9 entities");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Only there can a display be taken away.")
    void withNoDisplayItSaysSoInOneLineAndRunsHeadless() throws Exception {
        assertFallsBack("bounce --ticks 3", "DISPLAY");
    }

    @Test
    void withNoOpenGlItSaysSoInOneLineAndRunsHeadless() throws Exception {
        new Display(programs, folder, "-extension", "GLX");
        assertFallsBack("platformer --players 2", "GLX");
    }

    private void assertFallsBack(String arguments, String cause) throws Exception {
        Result result = programs.sample(folder, arguments).result();
        assertThat(result.exit()).isEqualTo(0);
        assertThat(String.join("\n", result.err()))
                .matches("No window can open \\(.*" + cause + ".*\\), so this runs as with --headless.");
        assertThat(result.untimed())
                .isEqualTo(Result.run((arguments + " --headless").split(" ")).untimed());
    }

    /** Does what the inspector's page does. */
    private static void order(Programs.Sample game, String action, String form) throws Exception {
        String line = Programs.await(
                "the inspector's address", () -> Files.readString(game.out()), out -> out.endsWith("\n"));
        URI page = URI.create(line.strip().substring("inspector: ".length()));
        HttpRequest request = HttpRequest.newBuilder(page.resolve(action))
                .header("Origin", "http://" + page.getAuthority())
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
        HttpResponse<String> response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
        assertWithMessage(response.body()).that(response.statusCode()).isEqualTo(200);
    }

    private static Picture belowTheBar(Picture seen) {
        return seen.crop(0, 60, Display.WIDTH, Display.HEIGHT - 60);
    }

    /** The window shows the art at three times its size. */
    private static long hearts(Picture seen) {
        return IntStream.range(0, 3)
                .filter(i -> seen.crop(18 + 33 * i, 18, 27, 24).count(HEART) > 200)
                .count();
    }

    private static boolean hasHeadline(Picture seen) {
        return seen.crop(0, 78, Display.WIDTH, 36).count(GOLD) > 2000;
    }

    private static IntSummaryStatistics caption(Picture seen) {
        return seen.crop(0, Display.HEIGHT - 33, Display.WIDTH, 33).columns(CAPTION);
    }

    private static int wallsApart(Picture seen) {
        IntSummaryStatistics walls = seen.columns(WALL);
        return walls.getCount() == 0 ? 0 : walls.getMax() - walls.getMin();
    }
}
