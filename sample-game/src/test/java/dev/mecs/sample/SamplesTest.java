package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.sample.Result.run;

import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bounce.sim.BounceRegistry;
import dev.mecs.sample.bounce.sim.Population;
import dev.mecs.sample.platformer.sim.Tile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplesTest {
    @TempDir
    Path folder;

    @Test
    void bouncePrintsTheOrderTheWorkTheTimeAndTheChecksum() {
        Result result = run("bounce", "--headless", "--entities", "200", "--ticks", "50", "--seed", "7");
        assertThat(result.exit()).isEqualTo(0);
        assertThat(result.err()).isEmpty();
        String out = String.join("\n", result.out());
        assertThat(out).containsMatch("Bounce.bounce .*\n +Bounce.move +10000 +0 .*\n +Bounce.turn +\\d+ +[1-9]");
        assertThat(out).containsMatch("time per tick: \\d+\\.\\d+ ms");

        try (Simulation sim = Simulation.builder(BounceRegistry.get())
                .seed(7)
                .resource(Population.class, new Population(200))
                .build()) {
            sim.advance(50);
            assertThat(result.out()).contains(String.format("checksum: %016x", sim.checksum()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "ar-EG", "tr-TR"})
    void theOutputIsTheSameInEveryLocale(String tag) throws Exception {
        String[] args = {"platformer", "--headless", "--level", level("SoX\n###")};
        Result expected = run(args);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            Result result = run(args);
            assertThat(result.untimed()).isEqualTo(expected.untimed());
            assertThat(String.join("\n", result.out())).containsMatch("time per tick: [0-9]+\\.[0-9]+ ms");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void thePlatformerReportsEachPlayer() {
        Result result = run("platformer", "--headless", "--players", "2", "--threads", "2", "--seed", "3");
        assertThat(result.exit()).isEqualTo(0);
        assertThat(result.out().get(0)).startsWith("platformer: level finished at tick ");
        assertThat(String.join("\n", result.out())).containsMatch("player 1: escaped.*\nplayer 2: escaped");
    }

    @Test
    void anUnfinishedLevelIsAFailure() throws Exception {
        Result result = run("platformer", "--headless", "--ticks", "300", "--level", level("S.#X\n####"));
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out().get(0)).startsWith("platformer: gave up at tick 300");
        assertThat(result.err()).hasSize(1);
    }

    @Test
    void aBadLevelIsOneLine() throws Exception {
        assertRefused(run("platformer", "--level", level("S.X\n#?#")), "level.txt: line 2, column 2: unknown tile");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ''                         | bounce, platformer, server, soak
                    pong                       | bounce, platformer, server, soak
                    bounce --fast              | --fast
                    bounce --ticks             | --ticks
                    bounce --ticks -1          | --ticks must be from 0
                    bounce --entities many     | --entities
                    bounce --entities 20000000 | --entities must be from 0 to 10000000
                    bounce --seed 1.5          | --seed
                    platformer --players 0     | --players must be from 1 to 4, but is 0
                    platformer --players 5     | --players must be from 1 to 4, but is 5
                    platformer --terminal --headless | cannot be combined
            platformer --threads 0     | --threads must be from 1 to 256
                    platformer --room cave     | --connect
                    platformer --connect a:b   | is no address
                    platformer --connect localhost:1 --room A! | room
                    platformer --connect localhost:1 --pin 12  | is no fingerprint
                    platformer --connect localhost:1 --seed 3  | --seed cannot be combined with --connect
                    platformer --json --bot    | --bot cannot be combined with --json
                    platformer --json --every -1 | --every must be from 0
                    server --port 70000        | --port must be from 0 to 65535
                    server --bytes-per-second 50 | --bytes-per-second must be from 16000
                    arena --connect localhost:1 --delay -1 | --delay must be from 0 to 10000
                    arena --connect localhost:1 --jitter 10001 | --jitter must be from 0 to 10000
                    platformer --connect localhost:1 --loss 100 | --loss must be from 0 to below 100
                    platformer --loss 2        | --connect
                    server --key key.pem       | --certificate and --key
                    server --metrics-bind localhost | --metrics-bind needs --metrics
                    soak --clients 0           | --clients must be from 1
                    soak --link none --updates 9 | --updates cannot be combined
                    platformer --level nowhere | nowhere: No such file
                    """)
    void badOptionsAreOneLine(String args, String cause) {
        assertRefused(run(args.isEmpty() ? new String[0] : args.split(" ")), cause);
    }

    /** The first fails in the game's own code, and the second while it is saved. */
    @ParameterizedTest
    @ValueSource(strings = {"--entities 10000000", "--entities 1000000 --save big"})
    void aHeapThatIsTooSmallIsOneLine(String options) throws Exception {
        List<String> args = new ArrayList<>(List.of("-Xmx32m", "-cp", System.getProperty("java.class.path")));
        args.addAll(List.of((Samples.class.getName() + " bounce --headless --ticks 0 " + options).split(" ")));

        Result.fork(folder, args).assertFails(1, "Out of memory");
    }

    @Test
    void helpExplainsEveryTile() {
        Result result = run("platformer", "--help");
        assertThat(result.exit()).isEqualTo(0);
        List<String> words = List.of(String.join(" ", result.out()).split("\\s+"));
        for (Tile tile : Tile.values()) assertThat(words).contains(String.valueOf(tile.symbol()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"bounce", "platformer"})
    void aPlainJvmPrintsOnlyWhatTheSamplePrints(String sample) throws Exception {
        String classPath = System.getProperty("java.class.path");
        Result forked = Result.fork(folder, List.of("-cp", classPath, Samples.class.getName(), sample, "--headless"));

        assertThat(forked.err()).isEmpty();
        assertThat(forked.exit()).isEqualTo(0);
        assertThat(forked.untimed()).isEqualTo(run(sample, "--headless").untimed());
    }

    private static void assertRefused(Result result, String cause) {
        result.assertFails(2, cause);
    }

    private String level(String text) throws IOException {
        return Files.writeString(folder.resolve("level.txt"), text).toString();
    }
}
