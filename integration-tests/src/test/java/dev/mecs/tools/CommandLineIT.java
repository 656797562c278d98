package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.processor.Project;
import dev.mecs.testing.Build;
import dev.mecs.testing.Folders;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars under javac's own command line, as a user without a build tool has them. */
class CommandLineIT {
    private static final Path JDK = Path.of(System.getProperty("java.home"));
    private static final String GAME = """
            import dev.mecs.annotations.*;

            @EcsGame
            final class Game {
                @Component record Position(float x) {}

                @EcsSystem
                static void move(PositionWriter position) {}
            }
            """;

    @TempDir
    Path folder;

    @Test
    void jdk25GeneratesAndPlaysWhatJdk17DoesOnTheModulePath() throws Exception {
        Path jdk25 = Tools.jdk25();
        Tools.write(folder.resolve("module-info.java"), "module demo { requires dev.mecs.runtime; }");
        Tools.write(
                folder.resolve("demo/Bounce.java"),
                Tools.blocks("../README.md", "java").get(0));
        Files.createDirectories(folder.resolve("generated 17"));
        Files.createDirectories(folder.resolve("generated 25"));

        for (Path jdk : List.of(JDK, jdk25)) {
            String name = jdk == JDK ? "17" : "25";
            List<Object> output =
                    List.of("-d", name, "-s", "generated " + name, "module-info.java", "demo/Bounce.java");
            List<Object> strict =
                    List.of("-Xlint:all,-path", "-Werror", "--processor-path", Tools.jar("mecs-processor"));
            assertThat(Tools.run(folder, jdk.resolve("bin/javac"), strict, "-p", Project.RUNTIME, output)
                            .succeeded())
                    .isEmpty();
            String printed = Tools.run(
                            folder,
                            jdk.resolve("bin/java"),
                            "-p",
                            name + File.pathSeparator + Project.RUNTIME,
                            "-m",
                            "demo/demo.Bounce")
                    .succeeded();
            assertThat(printed).isEqualTo(Tools.blocks("../README.md", "text").get(0));
        }
        assertThat(Folders.read(folder.resolve("generated 25")))
                .containsExactlyEntriesIn(Folders.read(folder.resolve("generated 17")));
    }

    @Test
    void jdk25WithTheProcessorOnlyOnTheClassPathFailsAsTheDocsSay() throws Exception {
        Path javac = Tools.jdk25().resolve("bin/javac");
        Tools.write(folder.resolve("Game.java"), GAME);
        String classPath = Project.RUNTIME + File.pathSeparator + Tools.jar("mecs-processor");

        String log = Tools.run(folder, javac, "-cp", classPath, "-d", "out", "Game.java")
                .failed();

        assertThat(log).isEqualTo(Tools.blocks("troubleshooting.md", "text").get(0) + "1 error\n");
        Tools.run(folder, javac, "-proc:full", "-cp", classPath, "-d", "out", "Game.java")
                .succeeded();
    }

    @Test
    void withoutSqliteAnAssetDatabaseIsOneClearError() throws Exception {
        Tools.write(folder.resolve("Game.java"), GAME);
        mecs("assets", "init", "assets.sql").succeeded();

        String log = javac(Tools.jar("mecs-processor"), "-Amecs.assets=assets.sql", "Game.java")
                .failed();

        assertThat(log).containsMatch("error: \\[MECS013] .* needs sqlite-jdbc.*\n.*org.xerial:sqlite-jdbc.*\n1 error");
    }

    /** The other processor claims its annotation, so under -Werror each must get its own and leave none unclaimed. */
    @Test
    void aNewDatabaseCompilesBesideAnotherProcessor() throws Exception {
        mecs("assets", "init", "assets.db", "--package", "demo").succeeded();
        Project other = new Project(folder.resolve("other"), "-proc:none")
                .compile(List.of(Build.source("package other; public @interface Magic {}"), Build.source("""
                        package other;
                        import javax.annotation.processing.*;
                        import javax.lang.model.*;
                        import javax.lang.model.element.*;
                        @SupportedAnnotationTypes("other.Magic")
                        public class Conjurer extends AbstractProcessor {
                            public SourceVersion getSupportedSourceVersion() { return SourceVersion.latest(); }
                            public boolean process(java.util.Set<? extends TypeElement> found, RoundEnvironment round) {
                                if (found.isEmpty()) return true;
                                try (var out = processingEnv.getFiler().createSourceFile("Mana").openWriter()) {
                                    out.write("@dev.mecs.annotations.Component record Mana(int points) {}");
                                } catch (java.io.IOException e) {
                                    throw new IllegalStateException(e);
                                }
                                return true;
                            }
                        }
                        """)));
        Tools.write(
                other.classes().resolve("META-INF/services/javax.annotation.processing.Processor"), "other.Conjurer");
        Tools.write(folder.resolve("Game.java"), GAME.replace("@EcsGame", "@EcsGame @other.Magic"));
        String processors = String.join(
                File.pathSeparator,
                Tools.jar("mecs-processor").toString(),
                Project.entries("sqlite-jdbc"),
                other.classes().toString());

        javac(processors, "-Xlint:all,-path", "-Werror", "-Amecs.assets=assets.db", "Game.java")
                .succeeded();

        assertThat(Files.readString(folder.resolve("out/GameRegistry.java"))).contains("ManaComponentFactory");
    }

    private Tools.Run javac(Object processorPath, String... arguments) throws Exception {
        String classPath = Project.RUNTIME + File.pathSeparator + folder.resolve("other/classes");
        return Tools.run(
                folder,
                JDK.resolve("bin/javac"),
                "-cp",
                classPath,
                "--processor-path",
                processorPath,
                "-d",
                "out",
                List.of(arguments));
    }

    private Tools.Run mecs(String... arguments) throws Exception {
        return Tools.run(folder, JDK.resolve("bin/java"), "-jar", Tools.MECS_JAR, List.of(arguments));
    }
}
