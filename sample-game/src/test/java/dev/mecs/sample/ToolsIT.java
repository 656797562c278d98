package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged {@code mecs.jar} on compiled games. It is here because only this module is built after all the jars. */
class ToolsIT {
    private static final Path TOOLS =
            Path.of("../mecs-diagnostics/target/mecs.jar").toAbsolutePath();
    private static final Path SAMPLES = Path.of("target/sample-game.jar").toAbsolutePath();

    /** It counts up, and fails at the tenth tick. */
    private static final String GAME = """
            package demo;

            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;

            @EcsGame
            public final class Game {
                @Component record Counter(int count, int spare) {}

                @Startup
                static void start(EntityLibrary library) {
                    library.spawn(new Counter(0, 0));
                }

                @EcsSystem
                static void count(CounterWriter counter) {
                    counter.count(counter.count() + 1);
                    if (counter.count() == 10) throw new IllegalStateException("ten\\033[2J");
                }

                public static void main(String[] args) throws Exception {
                    try (Simulation sim = Simulation.builder(GameRegistry.get()).build()) {
                        sim.record(java.nio.file.Path.of(args[0]));
                        sim.advance(20);
                    }
                }
            }
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void recordTwoVersionsOfAGame() throws Exception {
        compile("game", GAME);
        compile("changed", GAME.replace("counter.count() + 1", "counter.count() + (counter.count() == 4 ? 2 : 1)"));
        for (String version : List.of("game", "changed")) {
            Result.fork(folder, List.of("-cp", version + File.pathSeparator + TOOLS, "demo.Game", version + ".rec"));
        }
    }

    private static void compile(String name, String source) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(name));
        Path file = Files.writeString(classes.resolve("Game.java"), source);
        String[] args = {"-processor", "dev.mecs.processor.MecsProcessor", "-d", classes.toString(), file.toString()};
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, args))
                .isEqualTo(0);
    }

    private static Result mecs(String line) throws Exception {
        List<String> args =
                new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", TOOLS.toString()));
        for (String word : line.split(" ")) args.add(word.equals("SAMPLES") ? SAMPLES.toString() : word);
        return Result.fork(folder, args);
    }

    private static String file(String name) {
        return folder.resolve(name).toString();
    }

    private static Result verified(int ticks, String checksum) {
        return new Result(
                0, List.of("Ticks 0 to " + ticks + " went as recorded. The checksum is " + checksum + "."), List.of());
    }

    @Test
    void bounceReplaysWithItsOwnPopulationOnly() throws Exception {
        String checksum = Result.run("bounce", "--headless", "--entities", "70", "--record", file("bounce.rec"))
                .checksum();
        String replay = "replay bounce.rec -cp SAMPLES --game dev.mecs.sample.bounce.BounceSetup::builder";

        assertThat(mecs(replay + " --arg 70")).isEqualTo(verified(600, checksum));
        mecs(replay).assertFails(2, "Population had the fingerprint \"70 sprites\"");
    }

    @Test
    void thePlatformerReplaysAndItsStateCanBeEditedAndPlayedOn() throws Exception {
        String game = " -cp SAMPLES --game dev.mecs.sample.platformer.PlatformerSetup::builder";
        String checksum = Result.run(
                        "platformer",
                        "--headless",
                        "--ticks",
                        "700",
                        "--record",
                        file("cave.rec"),
                        "--save",
                        file("end"))
                .checksum();
        Result.run("platformer", "--headless", "--ticks", "650", "--save", file("saved"))
                .checksum();
        assertThat(mecs("replay cave.rec" + game)).isEqualTo(verified(700, checksum));

        String json = String.join("\n", mecs("dump cave.rec --tick 650" + game).out());
        Files.writeString(folder.resolve("in"), json);
        assertThat(mecs("load - -o loaded")).isEqualTo(new Result(0, List.of(), List.of()));
        assertThat(Files.mismatch(folder.resolve("saved"), folder.resolve("loaded")))
                .isEqualTo(-1);

        Files.writeString(
                folder.resolve("edited.json"),
                json.replaceFirst("\"coins\": \\d+", "\"coins\": 9000")
                        .replaceAll("\\{\n[^{]*\"Pickup\": (.*\n)+?    },?", ""));
        assertThat(mecs("load edited.json -o edited").exit()).isEqualTo(0);
        // With every pickup deleted, only what enemies drop is left to collect.
        assertThat(Files.readString(folder.resolve("edited.json"))).doesNotContain("\"Pickup\": ");
        assertThat(String.join(
                        "\n",
                        Result.run("platformer", "--headless", "--load", file("edited"))
                                .out()))
                .containsMatch("player 1: escaped, coins: 90[01]\\d");
    }

    @Test
    void aRecordedExceptionHappensAgain() throws Exception {
        Result result = mecs("replay game.rec -cp game --game demo.GameRegistry");

        assertThat(result.err()).isEmpty();
        assertThat(result.out().get(0)).startsWith("Ticks 0 to 9 went as recorded.");
        assertThat(result.out().get(1)).containsMatch("ends in an exception: Game.count failed .* ten\\\\u001b");
        assertThat(result.out().get(2)).isEqualTo("It happens again:");
        assertThat(String.join(" ", result.out())).contains("at demo.Game.count(Game.java:");
        assertThat(String.join(" ", result.out())).doesNotContainMatch("\\p{Cc}");
        assertThat(result.exit()).isEqualTo(0);
    }

    @Test
    void aMendedExceptionIsADifferenceAndALossMustBeAllowed() throws Exception {
        compile(
                "mended",
                GAME.replace("== 10", "== -1").replace(", int spare", "").replace("(0, 0)", "(0)"));
        String replay = "replay game.rec -cp mended --game demo.Game";

        mecs(replay).assertFails(2, "Counter.spare");
        Result result = mecs(replay + " --allow-loss Counter.spare");
        assertThat(result.out()).contains("It no longer happens.");
        assertThat(result.exit()).isEqualTo(1);
    }

    @Test
    void changedCodeIsFoundByReplayAndByDiff() throws Exception {
        Result desync = new Result(
                1,
                List.of("The runs part in tick 5.", "Entity[0v1] Counter.count: 5 vs 6 (written by Game.count)"),
                List.of());

        assertThat(mecs("replay game.rec -cp changed --game demo.Game")).isEqualTo(desync);
        assertThat(mecs("diff game.rec changed.rec")).isEqualTo(desync);
        assertThat(mecs("diff game.rec game.rec -cp game --game demo.Game"))
                .isEqualTo(new Result(0, List.of("The runs agree in every tick that both have."), List.of()));
        assertThat(mecs("dump game.rec --tick 6 -cp changed --game demo.Game")
                        .err()
                        .toString())
                .contains("another state than the recorded one");
    }

    @Test
    void aProgramPlaysAGameThatHasNoView() throws Exception {
        Files.writeString(folder.resolve("in"), "{\"@wait\": 3}\n");
        Result result = mecs("play --turn-based -cp game --game demo.Game");

        assertThat(result.err()).isEmpty();
        assertThat(result.out().get(0)).startsWith("{\"game\":\"demo.Game\",\"player\":1,\"inputs\":[],");
        assertThat(result.out().get(2)).contains("\"Counter\":{\"count\":4,\"spare\":0}");
    }

    @Test
    void aRecordingThatWasCutShortSaysSo() throws Exception {
        byte[] whole = Files.readAllBytes(folder.resolve("game.rec"));
        Files.write(folder.resolve("cut.rec"), Arrays.copyOf(whole, whole.length - 40));
        Result result = mecs("replay cut.rec -cp game --game demo.Game");

        assertThat(result.out()).hasSize(2);
        assertThat(result.out().get(1)).startsWith("The recording was cut short after tick 9");
        assertThat(result.exit()).isEqualTo(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replay game.rec -cp game                             | 2 | Name it with --class-path and --game
            replay game.rec --game demo.Game                     | 2 | There is no class demo.Game
            replay game.rec -cp game --game demo.Game::main      | 2 | has no static method main that
            replay game.rec -cp game --game demo.Game --arg 1    | 2 | takes no --arg
            replay game.rec --game picocli.CommandLine           | 2 | There is no class picocli.CommandLine
            dump game.rec -cp game --game demo.Game --tick 10    | 1 | no tick 10. It goes from 0 to 9
            """)
    void aWrongGameOrTickIsOneLine(String line, int exit, String cause) throws Exception {
        mecs(line).assertFails(exit, cause);
    }
}
