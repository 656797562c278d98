package dev.mecs.sample.platformer.level;

import dev.mecs.runtime.PlayerJoined;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.platformer.PlatformerSetup;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Whatever a level file holds, it is refused with a reason or can be played. {@code tools/fuzz} runs this. */
public final class LevelFuzzer {
    private LevelFuzzer() {}

    static byte[] seed() {
        return "\uFEFFS.o..X\r\n##^=##\r\n".getBytes(StandardCharsets.UTF_8);
    }

    public static void main(String[] args) throws IOException {
        Files.write(Path.of(args[0], "seed"), seed());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        plays(Path.of("input"), input);
    }

    static boolean plays(Path file, byte[] input) throws IOException {
        try (Simulation sim =
                PlatformerSetup.builder(Levels.load(Files.write(file, input))).build()) {
            sim.submit(new PlayerJoined(1));
            sim.advance(30);
            return true;
        } catch (LevelException refusal) {
            return false;
        }
    }
}
