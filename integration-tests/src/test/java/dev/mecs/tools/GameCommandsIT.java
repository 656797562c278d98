package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.processor.Project;
import dev.mecs.testing.Build;
import java.io.File;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands of {@code mecs.jar} that load a game, on one that needs a fixed resource. */
class GameCommandsIT {
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final String GAME = """
            package demo;

            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;

            @EcsGame
            public final class Game {
                record Level(int slope) {}

                @Component(singleton = true) record Height(int metres) {}

                @EcsSystem
                static void climb(HeightWriter height, @Resource Level level) {
                    height.metres(height.metres() + level.slope());
                }

                static Simulation.Builder builder() {
                    return Simulation.builder(GameRegistry.get()).resource(Level.class, new Level(2), "gentle");
                }

                static Simulation.Builder patched() {
                    return builder().resource(Level.class, new Level(2), "renamed");
                }

                public static void main(String[] args) throws Exception {
                    try (Simulation sim = builder().build();
                            Recording all = sim.record(java.nio.file.Path.of("game.rec"))) {
                        sim.advance(20);
                    }
                }
            }
            """;

    @TempDir
    static Path folder;

    private static Path classes;

    @BeforeAll
    static void recordAGame() throws Exception {
        classes = Build.writeClasses(
                Build.javac().withOptions(List.of()).compile(Build.source(GAME)), folder.resolve("classes"));
        Tools.run(folder, JAVA, "-cp", classes + File.pathSeparator + Project.RUNTIME, "demo.Game")
                .succeeded();
    }

    private static Tools.Run mecs(Object... arguments) throws Exception {
        return Tools.run(folder, JAVA, "-jar", Tools.MECS_JAR, List.of(arguments));
    }

    @Test
    void aMissingResourceIsExplainedInTheToolsOwnTerms() throws Exception {
        assertThat(mecs("replay", "game.rec", "-cp", classes, "--game", "demo.Game")
                        .failed())
                .matches("error: Game.climb needs the resource Level.*resource\\(Level.class.*--game CLASS::METHOD.\n");
    }

    @Test
    void anotherFingerprintIsPlayedOnlyOnRequest() throws Exception {
        String game = "--game=demo.Game::patched";

        assertThat(mecs("replay", "game.rec", "-cp", classes, game).failed()).contains("--allow-resource-change");
        mecs("replay", "game.rec", "-cp", classes, game, "--allow-resource-change", "Level")
                .succeeded();
    }

    @Test
    void theDefaultClassPathIsToldFromAFullStop() throws Exception {
        assertThat(mecs("replay", "game.rec", "--game", "demo.Game").failed()).contains("class path '.'. Give");
    }

    @Test
    void aProfiledReplayTimesEachMethod() throws Exception {
        assertThat(mecs("replay", "game.rec", "-cp", classes, "--game", "demo.Game::builder", "--profile")
                        .succeeded())
                .matches("Ticks 0 to 20 went as recorded.*\n +total ms.*\n +[\\d.]+ +[\\d.]+ +20  Game.climb\n");
    }

    @Test
    void aPlayerThatCannotJoinGetsItsLastLineAndOneError() throws Exception {
        // Holding the port keeps any other program from answering.
        try (DatagramSocket silent = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"))) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            assertThat(mecs("play", "-cp", classes, "--game", "demo.Game", "--connect", address)
                            .failed())
                    .matches("\\{\"end\":\"Could not connect to .*\"}\nerror: Could not connect to .*\n");
        }
    }
}
