package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.processor.Project;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The real Gradle, offline, with the build files of the docs. Its daemon has a home of its own, and is stopped. */
class GradleIT extends BuildToolChecks {
    private static final Path HOME = Path.of("target", "gradle-home").toAbsolutePath();
    private static final Repository REPOSITORY = new Repository("gradle");
    private static Path gradle;

    @BeforeAll
    static void prepare() throws IOException {
        gradle = Tools.onPath("gradle");
        REPOSITORY.install();
        Tools.write(HOME.resolve("gradle.properties"), """
                org.gradle.daemon.idletimeout=120000
                org.gradle.jvmargs=-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
                org.gradle.vfs.watch=false
                """);
        Tools.write(HOME.resolve("init.gradle"), """
                allprojects { repositories { maven { url = '%s' }; maven { url = '%s' } } }
                """.formatted(REPOSITORY.folder.toUri(), Repository.USERS));
    }

    @AfterAll
    static void stopTheDaemon() throws Exception {
        if (gradle != null) Tools.run(HOME, gradle, "-g", HOME, "--stop").succeeded();
    }

    @Test
    void aPlainGameHasFourJarsOnItsClassPath() throws Exception {
        setUp(false);
        String tree = run(Tools.JDK, List.of("-q", "dependencies", "--configuration", "runtimeClasspath"))
                .succeeded();

        assertThat(Pattern.compile("--- [^:]+:([^:]+):").matcher(tree).results().map(found -> found.group(1)))
                .containsExactly("mecs-runtime", "mecs-annotations", "jspecify", "chronicle-core");
    }

    @Test
    void anUnrelatedClassIsLeftAloneAndANewDependencyChangesNothing() throws Exception {
        Path library = folder.resolve("lib/text-1.jar");
        Files.createDirectories(library.getParent());
        Files.copy(library("class Text {}"), library);
        begin();
        Files.writeString(
                folder.resolve("build.gradle"),
                "dependencies { implementation fileTree('lib') }\n",
                StandardOpenOption.APPEND);
        compile().succeeded();
        FileTime poster = Files.getLastModifiedTime(classes().resolve("zoo/Poster.class"));

        Files.delete(library);
        Files.copy(library("class Text { int letters; }"), library.resolveSibling("text-2.jar"));
        assertSameAsClean("a new dependency");
        write("Hunger", "@Component record Hunger(int level) { static int most() { return 9; } }");
        assertSameAsClean("a changed component");

        assertThat(Files.getLastModifiedTime(classes().resolve("zoo/Poster.class")))
                .isEqualTo(poster);
    }

    @Test
    void aChangedBodyInAnotherSubprojectIsChecked() throws Exception {
        setUp(false);
        Tools.write(folder.resolve("settings.gradle"), "include 'dice'");
        Tools.write(folder.resolve("dice/build.gradle"), "plugins { id 'java-library' }");
        Files.writeString(
                folder.resolve("build.gradle"),
                "dependencies { implementation project(':dice') }\n",
                StandardOpenOption.APPEND);
        Path dice = folder.resolve("dice/src/main/java/dice/Dice.java");
        String fair = "package dice; public class Dice { public static double roll() { return 4; } }";
        Tools.write(dice, fair);
        write("Table", "@EcsGame class Table { @EcsSystem static void play() { dice.Dice.roll(); } }");
        compile().succeeded();

        Tools.write(dice, fair.replace("4", "Math.random()"));
        assertThat(compile().failed()).containsMatch("MECS008.*Math.random");
    }

    private Path library(String type) throws IOException {
        return new Project(elsewhere.resolve("library"))
                .compile(List.of(Build.source("package text; public " + type)))
                .jar();
    }

    @Override
    void setUp(boolean withAssets) throws IOException {
        List<String> blocks = Tools.blocks("builds.md", "groovy");
        Tools.write(folder.resolve("settings.gradle"), "");
        Tools.write(folder.resolve("build.gradle"), blocks.get(0) + (withAssets ? blocks.get(1) : ""));
    }

    @Override
    Tools.Run compile() throws Exception {
        return run(Tools.JDK, List.of("--info", "compileJava"));
    }

    @Override
    List<String> starterOptions() {
        return List.of("--gradle");
    }

    @Override
    List<Object> tool() {
        return List.of(gradle, "-g", HOME, "--offline", "--console=plain");
    }

    @Override
    String compileChange() throws Exception {
        String log = super.compileChange();
        assertThat(log).doesNotContain("Full recompilation is required");
        return log;
    }

    @Override
    List<String> prefabBlocks() throws IOException {
        return Tools.blocks("builds.md", "groovy").subList(2, 3);
    }

    @Override
    Path buildFile() {
        return folder.resolve("build.gradle");
    }

    @Override
    Path classes() {
        return folder.resolve("build/classes/java/main");
    }

    @Override
    Path generated() {
        return folder.resolve("build/generated/sources/annotationProcessor/java/main");
    }
}
