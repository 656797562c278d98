package dev.mecs.sample.bench.suite;

import dev.mecs.processor.MecsProcessor;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.sample.bench.Jdk;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A tick of 100 entities that have many components, each with its own system. The game is compiled on the spot. */
@State(Scope.Thread)
public class TypesBenchmark extends Brief {
    private static final int ENTITIES = 100;

    @Param({"10", "100"})
    public int types;

    private Path folder;
    private URLClassLoader loader;
    private Simulation sim;

    @Setup
    public void build() throws IOException, InterruptedException, ReflectiveOperationException {
        folder = Files.createTempDirectory("mecs-types");
        Path source = Files.writeString(folder.resolve("Types.java"), source());
        Jdk.run(
                "javac",
                "-J-XX:TieredStopAtLevel=1",
                "-cp",
                Jdk.CLASS_PATH,
                "-processor",
                MecsProcessor.class.getName(),
                "-d",
                folder.toString(),
                source.toString());
        loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        GameRegistry game = (GameRegistry)
                loader.loadClass("types.TypesRegistry").getMethod("get").invoke(null);
        sim = Simulation.builder(game).build();
    }

    private String source() {
        StringBuilder members = new StringBuilder();
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < types; i++) {
            members.append("""
                @Component public record Part#(int count) {}
                @EcsSystem static void count#(Part#Writer part) { part.count(part.count() + 1); }
                """.replace("#", Integer.toString(i)));
            parts.add("new Part" + i + "(0)");
        }
        return "package types; import dev.mecs.annotations.*; import dev.mecs.runtime.*;"
                + " @EcsGame public class Types { " + members
                + " @Startup static void fill(EntityLibrary library) { library.spawnMany(" + ENTITIES + ", "
                + String.join(", ", parts) + "); } }";
    }

    @Benchmark
    public void tick() {
        sim.tick();
    }

    @TearDown
    public void check() throws IOException, ReflectiveOperationException {
        for (int i = 0; i < types; i++) {
            Class<?> type = loader.loadClass("types.Types$Part" + i);
            Object last = sim.entities().get(sim.entities().with(type).get(ENTITIES - 1), type);
            if (!last.equals(type.getConstructor(int.class).newInstance((int) sim.tickNumber()))) {
                throw new IllegalStateException("Wrong result: " + last + " after " + sim.tickNumber() + " ticks");
            }
        }
        sim.close();
        loader.close();
        Jdk.delete(folder);
    }
}
