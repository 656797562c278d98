package dev.mecs.behaviour.ordering;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.testing.Build;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a game does depends on its data and names, and not on how its source is laid out. */
class SourceOrderTest {
    private static final String HEADER =
            "package shuffled; import dev.mecs.annotations.*; import dev.mecs.runtime.*;\n";
    private static final List<String> COMPONENTS = List.of(
            "@Component record Position(int x) {}",
            "@Component record Velocity(int x) {}",
            "@Component record Spark(int x) {}");
    private static final List<String> METHODS = List.of(
            "@Startup static void fill(EntityLibrary all) { all.spawnMany(3, new Position(0), new Velocity(1)); }",
            "@Startup static void more(EntityLibrary all, Rng rng) { all.spawn(new Position(rng.nextInt())); }",
            "@EcsSystem static void apply(PositionWriter p, VelocityReader v) { p.x(p.x() + v.x()); }",
            "@EcsSystem static void jitter(VelocityWriter v, Rng rng) { v.x(rng.nextInt(9)); }",
            "@EcsSystem static void flash(PositionReader p, Commands c) { c.spawn(new Spark(p.x())); }",
            "@EcsSystem static void glint(VelocityReader v, Commands c) { c.spawn(new Spark(-v.x())); }");

    @TempDir
    Path folder;

    private record Outcome(List<String> systems, long checksum) {}

    private Outcome play(long shuffleSeed, String... extraMembers) throws Exception {
        Random random = new Random(shuffleSeed);
        List<String> members = new ArrayList<>(METHODS);
        members.addAll(List.of(extraMembers));
        Collections.shuffle(members, random);
        List<String> files = new ArrayList<>(COMPONENTS);
        files.add("@EcsGame final class Game {\n" + String.join("\n", members) + "\n}");
        Collections.shuffle(files, random);

        Path classes = Build.writeClasses(
                Build.compile(files.stream().map(HEADER::concat).toArray(String[]::new)),
                folder.resolve("seed" + shuffleSeed));
        try (URLClassLoader loader = Build.load(classes)) {
            GameRegistry game = Build.registry(loader, "shuffled.Game");
            try (Simulation sim = Simulation.builder(game).seed(7).build()) {
                sim.advance(5);
                assertThat(sim.entities().size()).isEqualTo(4 + 4 * 7);
                return new Outcome(game.systems(), sim.checksum());
            }
        }
    }

    @Test
    void aNestedStepClassThatIsListedTakesItsListedPlace() throws Exception {
        String source = HEADER + """
                @EcsGame(modules = Game.Listed.class) final class Game {
                    @EcsSystem static void own() {}
                    @EcsSystem static class Listed { @Step(1) static void step() {} }
                    @EcsSystem static class Unlisted { @Step(1) static void step() {} }
                }""";
        try (URLClassLoader loader = Build.load(Build.writeClasses(Build.compile(source), folder))) {
            assertThat(Build.registry(loader, "shuffled.Game").systems())
                    .containsExactly("Unlisted.step", "Game.own", "Listed.step")
                    .inOrder();
        }
    }

    @Test
    void shufflingFilesAndMembersOrAddingAnUnrelatedSystemChangesNothing() throws Exception {
        Outcome original = play(1);
        assertThat(play(2)).isEqualTo(original);

        Outcome extended = play(
                3,
                "@Component record Aura(int x) {}",
                "@EcsSystem static void aura(AuraWriter a, Rng rng) { a.x(rng.nextInt()); }");
        assertThat(extended.checksum()).isEqualTo(original.checksum());
        assertThat(extended.systems())
                .containsAtLeastElementsIn(original.systems())
                .inOrder();
    }
}
