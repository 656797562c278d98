package dev.mecs.behaviour.states;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.testing.Build;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code @When} goes by the names of constants, whatever becomes of their enum. */
class ChangedStatesTest {
    private static final String GAME = """
            package demo;
            import dev.mecs.annotations.*;
            @EcsGame final class Game {
                enum Phase { %s }
                @Component(singleton = true) record Match(Phase phase) {}
                @Startup static void begin(MatchWriter match) { match.phase(Phase.%s); }
                @EcsSystem @When(value = Match.class, is = "%2$s") static void play() {}
                @EcsSystem @When(value = Match.class, is = "LOBBY") static void idle() {}
            }
            """;

    @TempDir
    Path folder;

    private static Simulation start(ClassLoader loader) throws ReflectiveOperationException {
        return Simulation.builder(Build.registry(loader, "demo.Game")).build();
    }

    @Test
    void aSaveKeepsItsStateAfterTheEnumHasGrownAndChangedItsOrder() throws Exception {
        Path file = folder.resolve("save");
        try (Simulation old = start(Build.load(Build.compile(GAME.formatted("LOBBY, PLAYING", "PLAYING"))))) {
            old.snapshot().writeTo(file);
        }
        // The ordinal then no longer fits a signed byte.
        String more = IntStream.range(0, 200).mapToObj(i -> "LEVEL" + i).collect(Collectors.joining(", "));
        String changed = GAME.formatted("MENU, LOBBY, " + more + ", PLAYING", "PLAYING");
        try (Simulation sim = start(Build.load(Build.compile(changed)))) {
            sim.restore(Snapshot.read(file));
            sim.tick();
            assertThat(sim.report().toString()).isEqualTo("Tick 1: Game.play 1");
        }
    }

    @Test
    void aMethodThatWasCompiledForAConstantWhichIsGoneIsRefused() throws Exception {
        Path old =
                Build.writeClasses(Build.compile(GAME.formatted("LOBBY, PLAYING", "PLAYING")), folder.resolve("old"));
        Path now = Build.writeClasses(Build.compile(GAME.formatted("LOBBY, RACING", "RACING")), folder.resolve("new"));
        try (var files = Files.list(now.resolve("demo"))) {
            for (Path file : files.filter(path -> path.toString().matches(".*(Bridge|Registry)[^/\\\\]*"))
                    .toList()) {
                Files.delete(file);
            }
        }
        try (URLClassLoader mixed = Build.load(now, old)) {
            assertThat(assertThrows(IllegalStateException.class, () -> start(mixed)))
                    .hasMessageThat()
                    .startsWith("Game.play runs when Match.phase is PLAYING, which is gone");
        }
    }
}
