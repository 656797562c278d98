package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.processor.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The docs' game with a view in Kotlin, in the projects sim and client, and a second view that uses more of Kotlin. */
record KotlinGame(Path folder) {
    private static final String LAMPS = """
            @Query interface Lit { val glow: GlowReader }

            class Log { val lines = mutableListOf<String>() }

            @EcsView(game = Race::class, modules = [Counter::class])
            object Lamps {
                @JvmStatic @OnAdded(Race.Position::class)
                fun light(car: Entity, commands: Commands) = commands.set(car, Glow(7))

                @JvmStatic fun main(args: Array<String>) {
                    demo.client.main()
                    val log = Log()
                    Simulation.builder(RaceRegistry.get()).build().use { sim ->
                        View.builder(LampsRegistry.get()).resource(Log::class.java, log).join(sim).use { view ->
                            repeat(3) { sim.advance(1); view.update(1.0) }
                        }
                    }
                    println(log.lines.last())
                }
            }

            class Counter {
                companion object {
                    @JvmStatic @ViewSystem
                    fun count(car: PositionReader, @Maybe glow: GlowReader?, lit: EntityQuery<Lit>,
                              @Resource log: Log) {
                        log.lines += "${glow?.watts()} of ${lit.sumOf { it.glow.watts() }} at ${car.x()}"
                    }
                }
            }
            """;

    void write() throws IOException {
        Tools.write(
                folder.resolve("sim/src/main/java/demo/Race.java"),
                Tools.recipe("Kotlin", "java").get(0));
        Tools.write(
                folder.resolve("client/src/main/kotlin/Screen.kt"),
                Tools.recipe("Kotlin", "kotlin").get(0));
        java("client", "demo.client.Glow", "@Component(scope = Scope.VIEW) public record Glow(int watts) {}");
        kotlin("client", "demo.client.Lamps", LAMPS);
    }

    void java(String project, String name, String text) throws IOException {
        write(project + "/src/main/java/" + name.replace('.', '/') + ".java", name, text);
    }

    void kotlin(String project, String name, String text) throws IOException {
        write(project + "/src/main/kotlin/" + name + ".kt", name, text);
    }

    private void write(String file, String name, String text) throws IOException {
        String header = "package %s;\nimport demo.*; import dev.mecs.annotations.*; import dev.mecs.runtime.*;\n";
        Tools.write(folder.resolve(file), header.formatted(name.substring(0, name.lastIndexOf('.'))) + text);
    }

    /** Runs both views from these folders of classes. */
    void assertViewsRun(String... classes) throws Exception {
        String classPath = Arrays.stream(classes)
                .map(path -> folder.resolve(path) + File.pathSeparator)
                .collect(Collectors.joining(
                        "", "", Project.RUNTIME + File.pathSeparator + Project.entries("kotlin-stdlib")));
        String printed = Tools.run(folder, Tools.JDK.resolve("bin/java"), "-cp", classPath, "demo.client.Lamps")
                .succeeded();
        assertThat(printed).isEqualTo("x = 5\nx = 10\nx = 15\n7 of 7 at 15\n");
    }
}
