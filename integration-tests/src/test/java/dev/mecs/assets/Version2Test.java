package dev.mecs.assets;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import dev.mecs.processor.Project;
import dev.mecs.runtime.Prefab;
import dev.mecs.testing.Build;
import dev.mecs.testing.Folders;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The tables and columns of version 2 give the game that annotations and prefab files give. */
class Version2Test {
    /** SQL to run after the siege's, then the code and the words of the error, and the row that it names. */
    private static final String BAD_ROWS = """
            UPDATE mecs_components SET toggled = 1 WHERE name = 'Weather'
            MECS006 | Weather | mecs_components, row 2
            UPDATE mecs_components SET coordinates = 1 WHERE name = 'Place'
            MECS016 | has dimensions = 1 | mecs_components, row 3
            UPDATE mecs_fields SET indexed = 1 WHERE name = 'y'
            MECS016 | Place.y, which is no integer | mecs_fields, row 4
            UPDATE mecs_fields SET precision = -0.5 WHERE name = 'y'
            MECS019 | Place.y has the step -0.5 | mecs_fields, row 4
            UPDATE mecs_fields SET precision = '0,5' WHERE name = 'facing'
            MECS013 | is no number that a float can hold | mecs_fields, row 10
            UPDATE mecs_fields SET precision = 1e-60 WHERE name = 'facing'
            MECS013 | is no number that a float can hold | mecs_fields, row 10
            UPDATE mecs_fields SET angle = 1 WHERE name = 'team'
            MECS019 | Side.team, which holds no float | mecs_fields, row 6
            UPDATE mecs_components SET always_in_sight = 1 WHERE name = 'Weather'
            MECS019 | but is a singleton | mecs_components, row 2
            UPDATE mecs_queries SET order_field = 'height' WHERE name = 'Unit'
            MECS016 | names the field "height" | mecs_queries, row 1
            UPDATE mecs_queries SET order_field = '") class X {' WHERE name = 'Unit'
            MECS013 | is no Java identifier | mecs_queries, row 1
            UPDATE mecs_view_systems SET order_by = '' WHERE rowid = 1
            MECS013 | means nothing without order_by | mecs_view_systems, row 1
            UPDATE mecs_view_systems SET runs_when = 'Match is FIHGT' WHERE rowid = 1
            MECS017 | "FIHGT", which is no constant of Phase | mecs_view_systems, row 1
            UPDATE mecs_systems SET runs_when = 'Match is FIGHT, FINALE' WHERE rowid = 1
            MECS013 | "FINALE", which is no condition | mecs_systems, row 1
            UPDATE mecs_systems SET runs_when = 'Match is "); }' WHERE rowid = 2
            MECS013 | is no Java identifier | mecs_systems, row 2
            UPDATE mecs_systems SET every = 3 WHERE rowid = 3
            MECS006 | another every or tick_offset than row 2 | mecs_systems, row 3
            UPDATE mecs_systems SET tick_offset = 2 WHERE step
            MECS006 | Move has every = 2 and offset = 2 | mecs_systems, row 2
            UPDATE mecs_systems SET step = 1 WHERE step
            MECS006 | are both @Step(1) | mecs_systems, row 3
            UPDATE mecs_interpreters SET message = 'Health'
            MECS006 | Health, which is no message | mecs_interpreters, row 1
            UPDATE mecs_interpreters SET with_none = 'Health'
            MECS006 | Health | mecs_interpreters, row 1
            UPDATE mecs_prefabs SET definition = '{' || char(13, 10) || ' "Health": {"pionts": 5}}' WHERE rowid = 2
            MECS018 | Foes.GOBLIN:2:13: Health has no field "pionts" | mecs_prefabs, row 2
            UPDATE mecs_prefabs SET definition = '{"Health": ' WHERE rowid = 2
            MECS018 | Foes.GOBLIN:1:12: Unexpected end | mecs_prefabs, row 2
            UPDATE mecs_prefabs SET definition = '' WHERE rowid = 2
            MECS018 | empty | mecs_prefabs, row 2
            UPDATE mecs_prefabs SET definition = '{"@extends": "GOBLIN"} {}' WHERE rowid = 1
            MECS018 | more after the closing } | mecs_prefabs, row 1
            UPDATE mecs_prefabs SET definition = '{"@children": ["CHIEF"]}' WHERE rowid = 2
            MECS018 | GOBLIN -> CHIEF -> GOBLIN | mecs_prefabs, row 1
            UPDATE mecs_prefabs SET definition = printf('%.*c', 1000001, ' ') WHERE rowid = 2
            MECS013 | more than 1000000 characters | mecs_prefabs, row 2
            INSERT INTO mecs_prefabs VALUES ('Foes', 3, 'A; }', '{}')
            MECS018 | is no Java identifier | mecs_prefabs, row 3
            INSERT INTO mecs_prefabs VALUES ('Foes', 3, 'CHIEF', '{}')
            MECS009 | two rows named CHIEF | mecs_prefabs, row 3
            INSERT INTO mecs_prefabs VALUES ('Foes', 1, 'IMP', '{}')
            MECS013 | GOBLIN and IMP at position 1 | mecs_prefabs, row 3
            INSERT INTO mecs_prefabs VALUES ('Sky', 1, 'A', '{}'), ('Sky', 2, 'B', '{}')
            MECS009 | also declared by row 4 of mecs_constants | mecs_prefabs, row 3
            """;

    private static List<String> annotated;
    private static Map<String, String> annotatedCode;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildFromAnnotations(@TempDir Path reference) throws Exception {
        Project project = new Project(reference, prefabFile(reference, "Foes", Siege.FOES)).compile(Siege.annotated());
        annotated = play(project);
        annotatedCode = project.generated();
        annotatedCode.keySet().removeIf(file -> file.matches(".*(Rules|Screen|Registry).*"));
    }

    @Test
    void rowsGiveTheSameCodeChecksumsAndFrames() throws Exception {
        Project project =
                new Project(folder, assets(""), "-Amecs.report=" + folder.resolve("report")).compile(Siege.sources());

        assertThat(String.join("", Folders.read(folder.resolve("report")).keySet()))
                .contains(".html");
        assertThat(project.generated()).containsAtLeastEntriesIn(annotatedCode);
        assertThat(play(project)).isEqualTo(annotated);
        // The shielded goblin is hurt only once its timer has run out, and the finale hides the bars.
        assertThat(annotated.stream().map(line -> line.replaceFirst(" #.*", "")))
                .containsAtLeast("4: 20 20 5 5", "4: 20 19 5 4", "4: 20 18 4 3", "4:")
                .inOrder();
    }

    /** Release 0.2.0 accepted this file, so every later one must. Never change it. */
    @Test
    void theArchivedDatabaseGivesTheSameGame() throws Exception {
        Path archived = Path.of(getClass().getResource("version-2.sql").toURI());

        assertThat(play(new Project(folder, "-Amecs.assets=" + archived).compile(Siege.sources())))
                .isEqualTo(annotated);
    }

    @Test
    void ecjGivesTheSameGame() throws Exception {
        assertThat(play(new Project(folder, assets("")).ecj(Siege.sources()))).isEqualTo(annotated);
    }

    @Test
    void oneFileRecompiledAloneFollowsTheRows() throws Exception {
        new Project(
                        folder,
                        assets("UPDATE mecs_prefabs SET definition = replace(definition, '20', '30');"
                                + "UPDATE mecs_interpreters SET with_none = NULL"))
                .compile(Siege.sources());

        assertThat(play(new Project(folder, assets("")).compile(List.of(Garden.file("class Unrelated {}")))))
                .isEqualTo(annotated);
    }

    @Test
    void rowsAndFilesExtendEachOtherAndTextStaysText() throws Exception {
        String text = "\\\"); }\u00a0\\\\u000a $T";
        Compilation compilation = compile(
                List.of(Garden.file("@Component record Label(@Capacity(40) String text, int size) {}")),
                prefabFile(folder, "Signs", "{\"BIG\": {\"@extends\": \"Posts.PLAIN\", \"Label\": {\"size\": 9}}}"),
                write("INSERT INTO mecs_prefabs VALUES ('Posts', 1, 'PLAIN', '{\"Label\": {\"text\": \"" + text
                        + "\"}}')," + " (' posts', 2, 'TALL ', '{\"@extends\": \"Signs.BIG\"}');"));

        Object tall = Build.load(compilation).loadClass("garden.Posts").getEnumConstants()[1];

        assertThat(((Prefab) tall).components().toString()).isEqualTo("[Label[text=\"); }\u00a0\\u000a $T, size=9]]");
    }

    @Test
    void rowsAndAFileMayNotMakeOneEnum() throws Exception {
        assertThat(onlyError(compile(
                        List.of(Garden.file("class Plain {}")),
                        prefabFile(folder, "Foes", "{\"A\": {}}"),
                        write("INSERT INTO mecs_prefabs VALUES ('Foes', 1, 'B', '{}')"))))
                .containsMatch("MECS009.*Foes is declared both by a row and by a prefab file.*mecs_prefabs, row 1");
    }

    @Test
    void stepsInRowsAreOneWriterAndDoNotMixWithStepsInJava() throws Exception {
        String rows = "INSERT INTO mecs_components (name) VALUES ('Heat');"
                + "INSERT INTO mecs_systems (method, step, writes) VALUES ('Oven.warm', 1, 'Heat');";
        String oven = "%s class Oven { static void warm(HeatWriter heat) {} %s static void cool(HeatWriter heat) {} }";

        assertThat(onlyError(compile(List.of(Garden.file(oven.formatted("@EcsGame", "@EcsSystem"))), write(rows))))
                .containsMatch("MECS001.*table mecs_systems, row 1");
        assertThat(onlyError(compile(List.of(Garden.file(oven.formatted("@EcsSystem", "@Step(2)"))), write(rows))))
                .containsMatch("MECS006.*both in rows and in Java.*table mecs_systems, row 1");
    }

    @TestFactory
    Stream<DynamicTest> aBadRowIsOneError() {
        return BadAssetsTest.eachIsOneError(BAD_ROWS, sql -> onlyError(compile(Siege.sources(), assets(sql))));
    }

    private static String onlyError(Compilation compilation) {
        assertThat(compilation.errors()).hasSize(1);
        return compilation.errors().get(0).getMessage(Locale.ROOT);
    }

    private static Compilation compile(List<JavaFileObject> sources, String... options) {
        return Build.javac().withOptions(List.of(options)).compile(sources);
    }

    private static List<String> play(Project project) throws Exception {
        try (URLClassLoader game = Build.load(project.classes())) {
            return Siege.play(game);
        }
    }

    private static String prefabFile(Path folder, String name, String text) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("prefabs/garden")).resolve(name + ".json"), text);
        return "-Amecs.prefabs=" + folder.resolve("prefabs");
    }

    private String assets(String moreSql) throws IOException {
        return write(Siege.ROWS + moreSql);
    }

    private String write(String rows) throws IOException {
        return "-Amecs.assets=" + Files.writeString(folder.resolve("garden.sql"), Garden.script(rows));
    }
}
