package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.behaviour.Refusals;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.net.server.HangReport;
import dev.mecs.runtime.net.Client;
import dev.mecs.runtime.net.RefusedException;
import dev.mecs.runtime.net.Server;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.testing.Build;
import dev.mecs.testing.Obfuscator;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game that ProGuard has renamed stores, draws and sends what the plain build does. */
class ObfuscationTest {
    /** Gold and Wounds have the same fields, so only their names keep a save's values apart. */
    private static final String GAME = """
            package demo;
            import dev.mecs.annotations.*;
            import dev.mecs.runtime.*;
            import java.util.function.IntSupplier;
            @EcsGame public final class Game {
                enum Mood { %s }
                %s
                @Component record Wounds(int count) {}
                @Component record Temper(Mood mood) {}
                record Level(int size) {}
                @Startup static void begin(EntityLibrary library) {
                    library.spawn(new %3$s(70), new Wounds(2), new Temper(Mood.%4$s));
                }
                @EcsSystem static void find(%3$sWriter purse, Rng rng, @Resource Level level,
                        @Resource IntSupplier bonus) {
                    purse.count(purse.count() + rng.nextInt(level.size()) + bonus.getAsInt());
                }
                @EcsView(game = Game.class) static final class Screen {}
                public static Simulation.Builder simulation(String level) {
                    return Simulation.builder(demo.GameRegistry.get()).resource(Level.class, new Level(9), level)
                            .resource(IntSupplier.class, () -> 0);
                }
                public static View.Builder view(String level) {
                    return View.builder(ScreenRegistry.get()).resource(Level.class, new Level(9), level);
                }
                public static String describe(Simulation sim) {
                    Entity hero = sim.entities().with().get(0);
                    return sim.entities().get(hero, %3$s.class).count() + " gold, "
                            + sim.entities().get(hero, Wounds.class).count() + " wounds, "
                            + (sim.entities().get(hero, Temper.class).mood() == Mood.%4$s ? "angry" : "calm");
                }
            }
            """;

    /** It also shrinks and optimises. Only the test's way in is kept. */
    private static final String RULES = """
            -injars '%s' -outjars '%s' -libraryjars jdk.jar -libraryjars '%s'
            -dontwarn -dontnote
            -keep class demo.Game { public static *; }
            """;

    private static Release older;
    private static Release plain;
    private static Release obfuscated;

    private record Release(URLClassLoader loader) {
        private Object call(String method, Class<?> type, Object argument) throws ReflectiveOperationException {
            return loader.loadClass("demo.Game").getMethod(method, type).invoke(null, argument);
        }

        Simulation.Builder simulation(String level) throws ReflectiveOperationException {
            return (Simulation.Builder) call("simulation", String.class, level);
        }

        View.Builder view(String level) throws ReflectiveOperationException {
            return (View.Builder) call("view", String.class, level);
        }

        Object describe(Simulation sim) throws ReflectiveOperationException {
            return call("describe", Simulation.class, sim);
        }
    }

    @TempDir
    static Path folder;

    @BeforeAll
    static void build() throws Exception {
        older = new Release(
                Build.load(compile("older", "CALM, CROSS", "@Component record Coins(int count) {}", "Coins", "CROSS")));
        Path classes = compile(
                "plain",
                "@Formerly(\"CROSS\") ANGRY, CALM",
                "@Component @Formerly(\"demo.Game.Coins\") record Gold(int count) {}",
                "Gold",
                "ANGRY");
        plain = new Release(Build.load(classes));
        Path jar = folder.resolve("obfuscated.jar");
        Obfuscator.writeJdk(folder.resolve("jdk.jar"), "java.base/java/lang", "java.base/java/util");
        String mecs = Project.entries("mecs-(runtime|annotations)").replace(File.pathSeparator, "' -libraryjars '");
        Obfuscator.run(folder, RULES.formatted(classes, jar, mecs));
        obfuscated = new Release(Build.load(jar));
        for (String renamed : List.of("Gold", "Wounds", "Mood", "Level")) {
            assertThrows(ClassNotFoundException.class, () -> obfuscated.loader().loadClass("demo.Game$" + renamed));
        }
    }

    private static Path compile(String name, Object... parts) throws IOException {
        return Build.writeClasses(Build.compile(GAME.formatted(parts)), folder.resolve(name));
    }

    @AfterAll
    static void closeLoaders() throws IOException {
        for (Release release : List.of(older, plain, obfuscated)) {
            release.loader().close();
        }
    }

    private static Path save(Release release, int ticks) throws Exception {
        try (Simulation sim = release.simulation("caves").build()) {
            sim.advance(ticks);
            Path file = Files.createTempFile(folder, "game", ".save");
            sim.snapshot().writeTo(file);
            return file;
        }
    }

    @Test
    void bothBuildsWriteTheSameSave() throws Exception {
        assertThat(Files.readAllBytes(save(obfuscated, 5))).isEqualTo(Files.readAllBytes(save(plain, 5)));
    }

    @Test
    void formerNamesAreFound() throws Exception {
        try (Simulation sim = obfuscated.simulation("caves").build()) {
            sim.tick();
            sim.restore(Snapshot.read(save(older, 0)));
            assertThat(obfuscated.describe(sim)).isEqualTo("70 gold, 2 wounds, angry");
        }
    }

    @Test
    void aSaveOfAnotherLevelIsRefusedUnderTheResourcesOwnName() throws Exception {
        Snapshot save = Snapshot.read(save(plain, 0));
        try (Simulation sim = obfuscated.simulation("forest").build()) {
            Refusals.assertNames(
                    assertThrows(MigrationException.class, () -> sim.restore(save)), "Level", "caves", "forest");
        }
    }

    @Test
    void aRoomThatIsStuckInARenamedMethodIsKnownToBeInTheGame() throws Exception {
        assertThat(placeInFind(plain)).isEqualTo("in Game.find");
        assertThat(placeInFind(obfuscated)).isEqualTo("in a method of Game");
    }

    private static String placeInFind(Release release) throws Exception {
        List<String> places = new ArrayList<>();
        Simulation.Builder builder = release.simulation("caves");
        try (Simulation first = builder.build()) {
            IntSupplier look = () -> {
                places.add(HangReport.of(Thread.currentThread(), (GameDescriptor) first.game())
                        .place());
                return 0;
            };
            try (Simulation sim = builder.resource(IntSupplier.class, look).build()) {
                sim.tick();
            }
        }
        return places.get(0);
    }

    @Test
    void anObfuscatedClientFitsThePlainServer() throws Exception {
        try (Server server = Server.builder(plain.simulation("caves")).port(0).start()) {
            try (Client client =
                    Client.builder(server.address()).pin(server.fingerprint()).join(obfuscated.view("caves"))) {
                assertThat(client.view().player()).isEqualTo(1);
            }
            View.Builder otherLevel = obfuscated.view("forest");
            Refusals.assertNames(
                    assertThrows(
                            RefusedException.class,
                            () -> Client.builder(server.address())
                                    .pin(server.fingerprint())
                                    .join(otherLevel)),
                    "Level");
        }
    }
}
