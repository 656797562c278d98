package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.platformer.level.LevelParser;
import dev.mecs.sample.platformer.sim.PlatformerRegistry;
import dev.mecs.sample.platformer.sim.TileMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The options that save, load, record and replay. */
class SampleFilesTest {
    private static final String BOUNCE = "bounce --entities 100";
    private static final String PLATFORMER = "platformer --players 2";

    @TempDir
    Path folder;

    /** A word that starts with % is a file in the test's folder. */
    private Result run(String line) {
        return Result.run(Arrays.stream((line + " --headless").split(" "))
                .map(word ->
                        word.startsWith("%") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new));
    }

    @Test
    void aLoadedBounceGoesOnAsIfItHadNeverStopped() {
        run(BOUNCE + " --seed 7 --ticks 30 --save %a").checksum();
        run(BOUNCE + " --ticks 30 --load %a --save %a").checksum();

        assertThat(run(BOUNCE + " --ticks 40 --load %a").checksum())
                .isEqualTo(run(BOUNCE + " --seed 7 --ticks 100").checksum());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 150, 401, 777, 1100})
    void aLoadedPlatformerGoesOnToItsEndWithAllItsPlayers(int ticks) {
        Result saved = run(PLATFORMER + " --ticks " + ticks + " --save %a");
        Result loaded = run("platformer --load %a --record %b");

        assertThat(saved.out().get(0)).startsWith("platformer: stopped at tick " + ticks + ",");
        assertThat(saved.exit()).isEqualTo(0);
        assertThat(String.join("\n", loaded.out()))
                .containsMatch("(?s)level finished.*player 1: escaped.*player 2: escaped");
        assertThat(run("platformer --replay %b").checksum()).isEqualTo(loaded.checksum());
    }

    @Test
    void aFinishedGameStaysFinished() {
        Result saved = run(PLATFORMER + " --save %a");
        Result loaded = run("platformer --load %a");

        assertThat(loaded.checksum()).isEqualTo(saved.checksum());
        assertThat(loaded.out().get(0)).startsWith(saved.out().get(0).replace("seed 1", "from "));
    }

    @ParameterizedTest
    @ValueSource(strings = {BOUNCE, PLATFORMER})
    void aReplayPlaysToItsEndOrToTheTickAskedFor(String sample) {
        String recorded =
                run(sample + " --seed 3 --ticks 700 --record %a --save %end").checksum();
        String early = run(sample + " --seed 3 --ticks 50 --save %early").checksum();

        assertThat(run(sample + " --replay %a").checksum()).isEqualTo(recorded);
        assertThat(run(sample + " --replay %a --ticks 50 --save %b").checksum()).isEqualTo(early);
        assertThat(Files.exists(folder.resolve("b"))).isTrue();
    }

    @Test
    void aRecordingThatWasCutShortPlaysAndSaysSo() throws IOException {
        run(BOUNCE + " --ticks 100 --record %a").checksum();
        byte[] whole = Files.readAllBytes(folder.resolve("a"));
        Files.write(folder.resolve("a"), Arrays.copyOf(whole, whole.length * 3 / 4));
        Result replayed = run(BOUNCE + " --replay %a");

        String tick = replayed.err().get(0).replaceFirst("The recording was cut short after tick (\\d+)\\.", "$1");
        assertThat(replayed.out())
                .contains("checksum: " + run(BOUNCE + " --ticks " + tick).checksum());
        assertThat(replayed.exit()).isEqualTo(0);
    }

    @Test
    void aReplayThatPartsFromItsRecordingFails() throws Exception {
        // With no fingerprint, nothing can tell beforehand that the floor is another.
        try (Simulation sim = Simulation.builder(PlatformerRegistry.get())
                .resource(TileMap.class, LevelParser.parse("level", "S.X\n###"))
                .build()) {
            sim.record(folder.resolve("a"));
            sim.submit(new PlayerJoined(1));
            sim.advance(30);
        }
        Files.writeString(folder.resolve("level"), "S.X\n.##");

        run("platformer --level %level --replay %a").assertFails(1, "The runs part in tick ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--load %save", "--replay %recording"})
    void otherResourcesAreRefusedByName(String option) throws IOException {
        run(BOUNCE + " --ticks 1 --save %save --record %recording").checksum();
        run("bounce --entities 99 " + option)
                .assertFails(1, "Population had the fingerprint \"100 sprites\", but has \"99 sprites\"");

        Files.writeString(folder.resolve("level"), "SoX\n###");
        Files.writeString(folder.resolve("same"), "\uFEFFSoX\r\n###\r\n");
        Files.writeString(folder.resolve("other"), "S.X\n###");
        String checksum = run("platformer --level %level --save %save --record %recording")
                .checksum();
        assertThat(run("platformer --level %same " + option).checksum()).isEqualTo(checksum);
        run("platformer --level %other " + option).assertFails(1, "TileMap had the fingerprint \"3x2 level ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bounce --load %missing                   | 1 | missing: there is no such file
            bounce --replay %missing                 | 1 | missing: there is no such file
            bounce --load %recording                 | 1 | is a recording, not a snapshot
            bounce --replay %save                    | 1 | is a snapshot, not a recording
            bounce --load %.                         | 1 | is a folder
            bounce --save %missing/a                 | 1 | cannot be saved
            bounce --save %.                         | 1 | cannot be saved
            bounce --record %missing/a               | 1 | folder does not exist
            bounce --load %missing --record %recording | 1 | no such file
            platformer --load %save --save %save     | 1 | Bounce, not of
            platformer --replay %recording           | 1 | another game
            bounce --replay %recording --load %save  | 2 | cannot be combined
            bounce --replay %recording --record %a   | 2 | cannot be combined
            bounce --load %save --record %./save     | 2 | the same file
            bounce --save %a --record %a             | 2 | the same file
            bounce --replay %recording --save %recording | 2 | the same file
            """)
    void aFileErrorIsOneLineAndLosesNothing(String line, int exit, String cause) {
        String checksum =
                run(BOUNCE + " --ticks 1 --save %save --record %recording").checksum();

        run(line).assertFails(exit, cause);

        assertThat(run(BOUNCE + " --ticks 0 --load %save").checksum()).isEqualTo(checksum);
        assertThat(run(BOUNCE + " --replay %recording").checksum()).isEqualTo(checksum);
    }
}
