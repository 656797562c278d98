package dev.mecs.rules;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Build;
import org.junit.jupiter.api.Test;

/** A method that reaches code with MECS008 suppressed may depend on anything, so it runs in every tick. */
class NeverSkippedTest {
    @Test
    void onlyWhatReachesSuppressedCodeOrReadsWhatThatChangesIsNeverSkipped() throws Exception {
        ClassLoader loader = Build.load(Build.compile(Marked.in("demo", """
                @EcsGame public class Game {
                    @Component record Level(int n) {}
                    @Component record Depth(int n) {}
                    public static class Engine { int steps; }
                    public static class Rules { int limit; }
                    @SuppressWarnings("MECS008") static int frames;
                    @SuppressWarnings("MECS008") static long clock() { return System.nanoTime(); }
                    static long near() { return clock(); }
                    @Startup static void start(EntityLibrary all) { all.spawn(new Level(1), new Depth(0)); }
                    @EcsSystem @SuppressWarnings("MECS008")
                    static void marked(@Resource Engine engine, @Resource Rules rules) { engine.steps += rules.limit; }
                    @EcsSystem static void viaHelpers(LevelReader level) { near(); }
                    @EcsSystem static void viaField() { if (frames < 0) return; }
                    @EcsSystem static void viaVariable() { @SuppressWarnings("MECS008") long now = System.nanoTime(); }
                    @EcsSystem static void byDepth(DepthWriter own, @Maybe @FromParent DepthReader parent) { near(); }
                    @EcsSystem static void reader(@Resource Engine engine) { if (engine.steps < 0) return; }
                    @EcsSystem static void plain(LevelReader level, @Resource Rules rules) {}
                    @EcsSystem static void idle() {}
                    public static Simulation build(dev.mecs.runtime.GameRegistry game) {
                        return Simulation.builder(game)
                                .resource(Engine.class, new Engine())
                                .resource(Rules.class, new Rules())
                                .build();
                    }
                }
                """)));
        GameRegistry game = Build.registry(loader, "demo.Game");

        try (Simulation sim = (Simulation) loader.loadClass("demo.Game")
                .getMethod("build", GameRegistry.class)
                .invoke(null, game)) {
            sim.advance(5);
            assertThat(game.systems().stream().filter(system -> sim.report().visited(system) > 0))
                    .containsExactly(
                            "Game.marked",
                            "Game.viaHelpers",
                            "Game.viaField",
                            "Game.viaVariable",
                            "Game.byDepth",
                            "Game.reader");
        }
    }
}
