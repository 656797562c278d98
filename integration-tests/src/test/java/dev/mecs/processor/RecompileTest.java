package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.processor.Example.file;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One file compiled alone against the earlier classes, as IntelliJ does. */
class RecompileTest {
    private static final String GAME = "farm.Farm";
    private static final List<String> FILES = List.of(
            """
            @EcsGame(modules = {Counting.class, Growing.class, Later.class}) public class Farm {
                @Startup static void sow(EntityLibrary library) { library.spawn(new Crop(1), new Water(2)); }
            }
            """,
            "@Component record Crop(int height) {}",
            "@Component record Water(int litres) {}",
            "@Component record Sun(int hours) {}",
            "@Component record Barn(Load load) {}",
            "record Load(int bales) {}",
            "@Query interface Field { WaterReader water(); }",
            """
            class Counting {
                @EcsSystem static void count(EntityQuery<Field> fields, Commands commands) {
                    commands.spawn(new Sun(fields.count()));
                }
                @EcsSystem static void bask(SunReader sun) {}
            }
            """,
            "class Growing { @EcsSystem static void grow(CropWriter crop) { crop.height(crop.height() * 2); } }",
            "class Later {}");

    @TempDir
    Path folder;

    /** Changes that the registry's fingerprints can tell, wherever the new classes go. */
    static Stream<Arguments> changesToWhatIsRegistered() {
        return Stream.of(
                change(
                        "a system's schedule and writes",
                        "class Growing { @EcsSystem(every = 2) static void grow(WaterWriter w) {} }"),
                change("a query that now orders its user", "@Query interface Field { CropReader crop(); }"),
                change("a component that becomes a singleton", "@Component(singleton = true) record Sun(int hours) {}"),
                change(
                        "a new class of steps",
                        FILES.get(8)
                                .replaceFirst(
                                        "\\{", "{ @EcsSystem static class Rain { @Step(1) static void fall() {} }")));
    }

    static Stream<Arguments> otherChanges() {
        return Stream.of(
                change(
                        "a module that loses its last annotation",
                        "class Growing { static void grow(CropWriter crop) {} }"),
                change(
                        "a module that gains its first",
                        "class Later { @EcsSystem static void dry(WaterWriter w) { w.litres(0); } }"),
                change("a plain record within a component", "record Load(long bales, int sacks) {}"),
                change("a new component", "@Component record Weed() {}"),
                change("a component that is none any more", "record Barn(Load load) {}"));
    }

    private static Arguments change(String title, String text) {
        return Arguments.argumentSet(title, file("farm", text));
    }

    @ParameterizedTest
    @MethodSource({"changesToWhatIsRegistered", "otherChanges"})
    void theRegistryFollows(JavaFileObject changed) throws Exception {
        Project project = new Project(folder.resolve("project")).compile(sources());
        Map<String, String> before = project.generated();
        List<JavaFileObject> all = new ArrayList<>(sources());
        all.removeIf(source -> source.getName().equals(changed.getName()));
        all.add(changed);
        Project clean = new Project(folder.resolve("clean")).compile(all);

        project.compile(List.of(changed));

        assertThat(clean.generated()).isNotEqualTo(before);
        assertThat(project.generated()).containsAtLeastEntriesIn(clean.generated());
        assertThat(project.output()).containsAtLeastEntriesIn(clean.output());
    }

    @ParameterizedTest
    @MethodSource("changesToWhatIsRegistered")
    void inAnotherFolderBuildingASimulationAsksForARebuild(JavaFileObject changed) throws Exception {
        Path earlier = new Project(folder.resolve("earlier")).compile(sources()).classes();
        Path later = new Project(folder.resolve("later"))
                .compile(List.of(changed), earlier)
                .classes();

        assertThat(assertThrows(IllegalStateException.class, () -> Outcome.of(GAME, later, earlier)))
                .hasMessageThat()
                .contains("Rebuild");
    }

    @Test
    void aConflictWithAnEarlierClassIsReported() throws Exception {
        Project project = new Project(folder).compile(sources());
        JavaFileObject rival = file("farm", "class Later { @EcsSystem static void mow(CropWriter crop) {} }");

        assertThat(project.failure(List.of(rival))).containsMatch("Later.java:3: error: \\[MECS001] .*Growing.grow");
    }

    @Test
    void anUnrelatedFileGeneratesNothing() throws Exception {
        Project project = new Project(folder).compile(sources());
        // This lint objects to generating a class that exists.
        String classPath = project.classes() + File.pathSeparator + Project.TEST_CLASS_PATH;

        project.javac(List.of(file("menu", "class Menu {}")), "-Xlint:processing", "-classpath", classPath);

        assertThat(Outcome.of(GAME, project.classes()).systems()).hasSize(3);
    }

    @Test
    void whatAFailedCompilationGeneratedIsCompiledByTheNext() throws Exception {
        Project project = new Project(folder).compile(sources());
        String broken = "class Later { @EcsSystem static void dry(WaterWriter w) { oops(); } }";
        assertThat(project.failure(List.of(file("farm", broken)))).contains("oops");

        project.compile(List.of(file("farm", broken.replace("oops();", ""))));

        assertThat(Outcome.of(GAME, project.classes()).systems()).contains("Later.dry");
    }

    private static List<JavaFileObject> sources() {
        return FILES.stream().map(text -> file("farm", text)).toList();
    }
}
