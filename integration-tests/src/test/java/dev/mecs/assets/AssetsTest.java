package dev.mecs.assets;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.assets.AssetUpgrade;
import dev.mecs.processor.Outcome;
import dev.mecs.processor.Project;
import dev.mecs.testing.Build;
import dev.mecs.testing.Folders;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows give the game that annotations give. */
class AssetsTest {
    private static Outcome annotated;
    private static Map<String, String> annotatedCode;

    @TempDir
    Path folder;

    @BeforeAll
    static void buildFromAnnotations(@TempDir Path reference) throws Exception {
        Project project = new Project(reference).compile(Garden.annotated());
        annotated = Outcome.of(Garden.GAME, project.classes());
        annotatedCode = project.generated();
        annotatedCode.keySet().removeIf(file -> file.contains("Trees") || file.contains("Registry"));
        assertThat(annotated.sent()).hasSize(1);
        assertThat(annotated.systems()).containsExactly("Trees.grow", "Garden.shine", "Trees.survey");
    }

    @Test
    void rowsGiveTheSameAccessorsOrderAndChecksum() throws Exception {
        Project project = project(Garden.ROWS).compile(Garden.sources());

        assertThat(project.generated()).containsAtLeastEntriesIn(annotatedCode);
        assertThat(Outcome.of(Garden.GAME, project.classes())).isEqualTo(annotated);
    }

    @Test
    void aDatabaseOfVersion1GivesTheSameGame() throws Exception {
        assertIsTheGarden(Garden.version1());
    }

    @Test
    void inVersion1TheNamesOfLaterVersionsAreTheUsersOwn() throws Exception {
        assertIsTheGarden(database(folder.resolve("garden.db"), Files.readString(Garden.version1()) + """
                ALTER TABLE mecs_components ADD COLUMN coordinates DEFAULT 'north';
                CREATE TABLE mecs_prefabs (mine); INSERT INTO mecs_prefabs VALUES (1);
                """));
    }

    @Test
    void anUpgradedScriptOrDatabaseGivesTheSameGame() throws Exception {
        Path database = database(folder.resolve("garden.db"), Files.readString(Garden.version1()));
        byte[] script = AssetUpgrade.upgradeScript(Garden.version1()).orElseThrow();

        assertThat(AssetUpgrade.upgradeDatabase(database)).isTrue();

        assertIsTheGarden(database);
        assertIsTheGarden(Files.write(folder.resolve("garden.sql"), script));
    }

    @Test
    void ecjGeneratesTheSame() throws Exception {
        Project javac = project(Garden.ROWS).compile(Garden.sources());
        Project ecj = new Project(folder.resolve("ecj"), javac.options()).ecj(Garden.sources());

        assertThat(ecj.generated()).containsExactlyEntriesIn(javac.generated());
        assertThat(Outcome.of(Garden.GAME, ecj.classes())).isEqualTo(annotated);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, '\r'", "UTF-16LE, '\r\n'"})
    void letterCaseSpacesAByteOrderMarkAndLineEndingsDoNotMatter(String encoding, String ending) throws Exception {
        String rows = Garden.ROWS
                .replace("'int'", "' INT '")
                .replace("'String'", "'string\t'")
                .replace("'Entity'", "'ENTITY'")
                .replace("'Pip[]', 2", "'garden.PIP [ ]', ' 2 '")
                .replace("'remove'", "' Remove'")
                .replace("('Fruit', 2, 'size'", "('fruit ', 2, '\u00a0size\n'")
                .replace("('Kind', 10", "('KIND', 10")
                .replace("('Season', 1)", "('Season', 'TRUE')")
                .replace("'previous Sun, Season', 'Rng'", "' PREVIOUS  sun ,\n season, ', 'rng'")
                .replace("Trees.grow", "trees.grow");
        String text = "\ufeff" + Garden.script(rows).replace("\n", ending);
        Path file = Files.writeString(folder.resolve("garden.sql"), text, Charset.forName(encoding));
        Locale locale = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertIsTheGarden(file);
        } finally {
            Locale.setDefault(locale);
        }
    }

    @Test
    void aDatabaseIsReadAndLeftAsItWas() throws Exception {
        Path data = Files.createDirectories(folder.resolve("50% of #1 assets"));
        Path file =
                database(data.resolve("garden.db"), Garden.script(Garden.ROWS) + "CREATE TABLE sprites (png BLOB);");
        Map<String, String> before = Folders.read(data);

        assertIsTheGarden(file);
        assertThat(Folders.read(data)).isEqualTo(before);
    }

    @Test
    void anExportWithPragmasTriggersAndOtherTablesIsRead() throws Exception {
        String script = "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n" + Garden.script("""
                ALTER TABLE mecs_fields ADD COLUMN "artist; and ' date"; /* ; ATTACH */ -- it's ours;
                CREATE TABLE [log;] (text);;
                CREATE TEMP TRIGGER noted AFTER INSERT ON mecs_fields BEGIN
                  INSERT INTO [log;] VALUES (CASE WHEN 1 THEN 'it''s; END;' END); DELETE FROM [log;];
                END;
                """ + Garden.ROWS + "COMMIT");
        Path file = Files.writeString(folder.resolve("export.sql"), script);

        assertIsTheGarden(file);
    }

    @Test
    void aDescriptionStaysAComment() throws Exception {
        String text = "'*/ int x; /* \\u002a\\u002f \\uZ $T @deprecated <b> \u00e9\n'";
        String updates = Stream.of("components", "messages", "fields", "constants", "queries", "systems")
                .map(table -> "UPDATE mecs_" + table + " SET description = " + text + ";\n")
                .collect(Collectors.joining());

        Project project = project(Garden.ROWS + updates).compile(Garden.sources());

        assertThat(project.generated().get(Path.of("garden/Fruit.java").toString()))
                .contains("&#42;&#47; int x;");
        assertThat(Outcome.of(Garden.GAME, project.classes())).isEqualTo(annotated);
    }

    @Test
    void typesNamedLikeKeywordsGiveUsableQueryMethods() throws Exception {
        Project project = project("""
                INSERT INTO mecs_components (name) VALUES ('Switch'), ('Wait'), ('other.Door');
                INSERT INTO mecs_queries (name, reads) VALUES ('Lever', 'Switch, Wait, Door, previous parent Door');
                """);

        project.compile(List.of(Garden.file("""
                class User { Object[] all(Lever lever) {
                    return new Object[] {lever.switch_(), lever.wait_(), lever.door(), lever.previousParentDoor()};
                } }
                """)));

        assertThat(project.generated())
                .containsKey(Path.of("other/DoorWriter.java").toString());
    }

    @Test
    void aJarCarriesItsRowsToAGameWithNoDatabase() throws Exception {
        Path jar = project("""
                        INSERT INTO mecs_components (name) VALUES ('Weed');
                        INSERT INTO mecs_systems (method, with_any, uses) \
                        VALUES ('Hoe.weed', 'Weed', 'Entity, Commands');
                        """)
                .compile(List.of(
                        Garden.file("public class Hoe { static void weed(Entity e, Commands c) { c.destroy(e); } }")))
                .jar();
        JavaFileObject game = Build.source("""
                package plot;
                @dev.mecs.annotations.EcsGame(modules = garden.Hoe.class) public class Plot {
                    @dev.mecs.annotations.Startup static void sow(dev.mecs.runtime.EntityLibrary library) {
                        library.spawn(new garden.Weed());
                        library.spawn(new dev.mecs.runtime.Owner(1));
                    }
                }
                """);

        Project plot = new Project(folder.resolve("plot")).compile(List.of(game), jar);

        assertThat(Outcome.of("plot.Plot", plot.classes(), jar).entities()).isEqualTo(1);
    }

    @Test
    void oneFileRecompiledAloneFollowsTheRows() throws Exception {
        String extra = "INSERT INTO mecs_components (name) VALUES ('Wasp');";
        Project project = project(Garden.ROWS + extra).compile(Garden.sources());

        project(Garden.ROWS.replaceAll("INSERT INTO mecs_systems.*", ""))
                .compile(List.of(Garden.file("class Unrelated {}")));

        assertThat(Outcome.of(Garden.GAME, project.classes()).systems()).containsExactly("Garden.shine");
        assertThat(project.generated().get(Path.of("garden/GardenRegistry.java").toString()))
                .doesNotContain("Wasp");

        project(Garden.ROWS).compile(List.of(Garden.file(Garden.TREES)));

        assertThat(Outcome.of(Garden.GAME, project.classes())).isEqualTo(annotated);
    }

    @Test
    void unchangedRowsCompileOverTheirEarlierClassesWhenTheGeneratedSourcesAreGone() throws Exception {
        Project project = project(Garden.ROWS).compile(Garden.sources());
        Folders.delete(project.folder().resolve("generated"));

        project.compile(Garden.sources());

        assertThat(Outcome.of(Garden.GAME, project.classes())).isEqualTo(annotated);
    }

    @Test
    @EnabledOnJre(value = JRE.JAVA_17, disabledReason = "The fault is javac 17's")
    void aRecordThatJavacCannotReplaceAsksForARebuild() throws Exception {
        project(Garden.ROWS).compile(Garden.sources());

        String log = project(Garden.ROWS.replace("'String', 6", "'String', 7")).failure(Garden.sources());

        assertThat(log).containsMatch("Season have changed.*row 3.\\s+Rebuild");
        assertThat(log).contains("1 error");
    }

    private static void assertIsTheGarden(Path file) throws Exception {
        assertThat(Outcome.of(Garden.compile(file, Garden.sources()), Garden.GAME))
                .isEqualTo(annotated);
    }

    private static Path database(Path file, String script) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement statement = database.createStatement()) {
            statement.executeUpdate(script);
        }
        return file;
    }

    private Project project(String rows) throws IOException {
        Path file = Files.writeString(folder.resolve("garden.sql"), Garden.script(rows));
        return new Project(folder.resolve("project"), "-Amecs.assets=" + file);
    }
}
