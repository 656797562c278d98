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

/** The real Gradle, with the build files of the docs. Its daemon has a home of its own, and is stopped. */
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
                org.gradle.jvmargs=-Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
                org.gradle.vfs.watch=false
                kotlin.compiler.execution.strategy=in-process
                """);
        Tools.write(HOME.resolve("init.gradle"), """
                beforeSettings { it.pluginManagement.repositories.mavenCentral() }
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

    /**
     * Each start of Kotlin's compiler is slow, so one build has the recipe and all the mistakes, in several projects.
     */
    @Test
    void viewsInKotlinRunAndNoSimulationInKotlinGoesUnchecked() throws Exception {
        KotlinGame game = new KotlinGame(folder);
        game.write();
        String java = Tools.blocks("builds.md", "groovy").get(0);
        List<String> kotlin = Tools.recipe("Kotlin", "groovy");
        Tools.write(folder.resolve("settings.gradle"), "include 'sim', 'client', 'server', 'mistakes'");
        Tools.write(
                folder.resolve("sim/build.gradle"),
                java.replace("id 'java'", "id 'org.jetbrains.kotlin.jvm' version '2.2.20'") + kotlin.get(1));
        Tools.write(folder.resolve("client/build.gradle"), kotlin.get(0));
        Tools.write(folder.resolve("mistakes/build.gradle"), kotlin.get(0).replace("= true", "= false"));
        Tools.write(
                folder.resolve("server/build.gradle"),
                java + "dependencies { implementation project(':sim'), project(':client') }");
        // So that the projects share one copy of the plugin.
        Tools.write(buildFile(), kotlin.get(0).replaceFirst("(?s)}.*", "}").replace("'\n", "' apply false\n"));
        writeKotlinMistakes(game);

        String log = buildKotlin("--continue", "classes").failed();

        game.assertViewsRun(
                "sim/build/classes/java/main", "client/build/classes/java/main", "client/build/classes/kotlin/main");
        assertThat(log)
                .containsMatch("MECS006.*glow of Torch.draw.*kapt hides.*\n(.*\n){0,3}.*correctErrorTypes = true");
        assertThat(log).containsMatch("MECS006.*Torch.blink is not static.*\n(.*\n){0,3}.*@JvmStatic");
        assertThat(log).containsMatch("MECS006.*@Component Fuel is a Kotlin class");
        assertThat(log).containsMatch("MECS006.*@Message Honk is a Kotlin class");
        assertThat(log).containsMatch("MECS003.*Wheel.size.*\n(.*\n){0,3}.*Declare Size in a Java file");
        assertThat(log).containsMatch("MECS008.*The game InKotlin is compiled under kapt");
        assertThat(log).containsMatch("MECS008.*The game InJava is compiled under kapt");
        assertThat(log).doesNotContain("Trusted");
        assertThat(log).containsMatch("MECS008.*Cheats.jump uses the mutable static field Cheats.jumps");
        assertThat(log).containsMatch("MECS008.*Option.fly uses Boolean.getBoolean");
        assertThat(log).containsMatch("MECS008.*Clock.age uses System.nanoTime");
        assertThat(log).containsMatch("MECS006.*NoKapt was compiled without.*\n(.*\n){0,3}.*with kapt");
        assertThat(log).containsMatch("MECS006.*Companion.idle is not static");
        assertThat(log).doesNotContainMatch("warning: .*MECS");

        game.kotlin("sim", "demo.Dice", "object Dice { @JvmStatic fun roll() = listOf(1, 2).shuffled().first() }");
        assertThat(buildKotlin(":sim:classes").failed()).containsMatch("MECS008.*Table.play uses Collections.shuffle");
    }

    private static void writeKotlinMistakes(KotlinGame game) throws IOException {
        game.kotlin("sim", "demo.Dice", "object Dice { @JvmStatic fun roll() = listOf(1, 2).map { it * 2 }.first() }");
        game.java("sim", "demo.Table", "@EcsGame class Table { @EcsSystem static void play() { Dice.roll(); } }");
        game.kotlin("sim", "plain.NoKapt", """
                object NoKapt { @JvmStatic @EcsSystem fun idle() {} }
                class NotStatic { companion object { @EcsSystem fun idle() {} } }
                @JvmRecord @Message data class Honk(val times: Int)
                """);
        game.kotlin("client", "rules.Cheats", """
                object Cheats {
                    var jumps = 0
                    @JvmStatic @EcsSystem fun jump(car: PositionWriter) = car.x(jumps++)
                }
                object Option {
                    val god = java.lang.Boolean.getBoolean("god")
                    @JvmStatic @EcsSystem fun fly(commands: Commands) { if (god) commands.spawn() }
                }
                object Clock {
                    val start by lazy { System.nanoTime() }
                    @JvmStatic @EcsSystem fun age(commands: Commands) { if (start > 0) commands.spawn() }
                }
                """);
        game.java("server", "server.Host", """
                import plain.*; import rules.*;
                @EcsGame(modules = {Cheats.class, Option.class, Clock.class, NoKapt.class, NotStatic.class})
                class Host {}
                """);
        game.java("mistakes", "bad.Glow", "@Component(scope = Scope.VIEW) public record Glow() {}");
        game.java("mistakes", "bad.Wheel", "@Component record Wheel(Size size) {}");
        game.java("mistakes", "bad.InJava", "@EcsGame class InJava { @EcsSystem static void idle() {} }");
        game.kotlin("mistakes", "bad.All", """
                @EcsView(game = Race::class) object Torch {
                    @JvmStatic @ViewSystem fun draw(glow: GlowReader) {}
                    @ViewSystem fun blink() {}
                }
                data class Size(val inches: Int)
                @Component data class Fuel(val litres: Int)
                @EcsGame object InKotlin { @JvmStatic @EcsSystem fun idle() {} }
                @Suppress("MECS008") @EcsGame object Trusted { @JvmStatic @EcsSystem fun idle() {} }
                """);
    }

    /** Not offline, since Kotlin's plugin needs the metadata that only Gradle downloads. */
    private Tools.Run buildKotlin(String... arguments) throws Exception {
        return Tools.run(folder, gradle, "-g", HOME, "--console=plain", List.of(arguments));
    }

    @Override
    void addLombok() throws IOException {
        Files.writeString(buildFile(), Tools.recipe("Lombok", "groovy").get(0), StandardOpenOption.APPEND);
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
