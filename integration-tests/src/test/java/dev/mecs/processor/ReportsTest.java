package dev.mecs.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Amecs.report}, with the real javac. The formats themselves are tested in mecs-diagnostics. */
class ReportsTest {
    private static final List<String> FILES = List.of("mecs.html", "mecs.json", "mecs.mmd", "mecs.sarif");
    private static final String IMPORTS = "package demo; import dev.mecs.annotations.*; import dev.mecs.runtime.*;\n";

    private static final String GAME = IMPORTS + """
            @EcsGame(ticksPerSecond = 30)
            final class Game {
                @Component record Position(float x, float y) {}
                @Component record Velocity(float x) {}
                @Component record Frozen() {}
                record Hit(short amount, boolean fatal) {}
                @Component record Log(
                        @Relation(onDestroy = OnDestroy.REMOVE) Entity of,
                        @Capacity(3) Hit[] hits,
                        @Capacity(300) String name) {}
                @Message(input = true) record Push(@Recipient Entity entity) {}
                @Query @With(Frozen.class) interface Ice { PositionReader position(); }
                static final class Grid {}

                @EcsSystem static void index(@Builds Grid grid, EntityQuery<Ice> ice) {}
                @EcsSystem(every = 4, offset = 1) @Without(Frozen.class)
                static void move(PositionWriter position, @Maybe VelocityReader velocity, Tick tick) {}
                @EcsSystem static final class Forces {
                    @Step(1) static void fall(VelocityWriter velocity, @Previous Position position) {}
                }
                @Interpreter static void push(Push push, VelocityWriter velocity) {}
                @OnAdded(Frozen.class) static void freeze(Entity entity) {}
            }
            """;

    private static final String CONFLICT = IMPORTS + """
            @EcsGame
            final class Clash {
                @Component record Health(int points) {}
                @EcsSystem static void burn(HealthWriter health) {}
                @EcsSystem static void heal(HealthWriter health) {}
            }
            """;

    @TempDir
    Path folder;

    private static Compilation compile(String option, String... sources) {
        return Build.javac()
                .withOptions("-Amecs.report" + option)
                .compile(Arrays.stream(sources).map(Build::source).toList());
    }

    /** Without white space and with single quotes, so that a test can quote it. */
    private String compact(String file) throws IOException {
        return Files.readString(folder.resolve(file))
                .replaceAll("\\s", "")
                .replace('"', '\'')
                .replaceAll("'id':'[-0-9a-f]{36}',", "");
    }

    private static void assertHolds(String json, String expected) {
        assertThat(json).contains(expected.replaceAll("\\s", ""));
    }

    @Test
    void whatIsFoundInBodiesIsAddedToTheReports() throws IOException {
        String dice = IMPORTS + """
                @EcsGame final class Dice {
                    @EcsSystem static void roll() {
                        Math.random();
                    }
                }
                """;
        CompilationSubject.assertThat(compile("=" + folder, dice)).hadErrorCount(1);
        assertHolds(compact("mecs.sarif"), "'ruleId': 'MECS008'");
        assertHolds(compact("mecs.sarif"), "'startLine': 4, 'startColumn': 14");
        assertHolds(compact("mecs.json"), "'games': [{'name': 'demo.Dice'");
    }

    @Test
    void viewsAndScopesAreShownAsSuch() throws IOException {
        String game = IMPORTS + """
                @EcsGame final class Town {
                    @Component record Place(float x) {}
                    @Component(scope = Scope.SERVER, toggled = true) record Plan() {}
                    @Component(scope = Scope.VIEW) record Glow() {}
                    @EcsView(game = Town.class) static final class Screen {
                        @ViewSystem(order = 2) static void draw(GlowWriter glow) {}
                        @ViewSystem(order = 1) static void place(Place place) {}
                    }
                }
                """;
        CompilationSubject.assertThat(compile("=" + folder, game)).succeededWithoutWarnings();
        String json = compact("mecs.json");
        assertHolds(json, "{'name': 'demo.Town.Plan', 'kind': 'component', 'scope': 'server', 'toggled': true,");
        assertHolds(json, """
                'views': [{'name': 'demo.Town.Screen', 'game': 'demo.Town', 'complete': true, 'types': [
                    {'name': 'demo.Town.Glow', 'kind': 'component', 'scope': 'view',""");
        assertHolds(json, "'methods': [{'name': 'demo.Town.Screen.place', 'role': 'viewSystem',");
        assertHolds(json, "'outsideGames': {'types': [], 'methods': []}");
        String page = Files.readString(folder.resolve("mecs.html"));
        List.of("A view of demo.Town", "server only", ">toggled<", "every frame")
                .forEach(assertThat(page)::contains);
        assertThat(page).doesNotContain("runs alone");
    }

    @Test
    void statesAndTheFiltersOfInterpretersAreShown() throws IOException {
        String game = IMPORTS + """
                @EcsGame final class Town {
                    enum Hour { DAY, DUSK, NIGHT }
                    @Component(singleton = true) record Clock(Hour hour) {}
                    @Component record Asleep() {}
                    @Message(input = true) record Knock(@Recipient Entity door) {}
                    @When(value = Clock.class, is = {"DAY", "DUSK"}) @Without(Asleep.class)
                    @Interpreter static void open(Knock knock) {}
                }
                """;
        CompilationSubject.assertThat(compile("=" + folder, game)).succeededWithoutWarnings();
        String json = compact("mecs.json");
        assertHolds(json, "'role': 'interpreter', 'when': [{'type': 'demo.Town.Clock', 'is': ['DAY', 'DUSK']}],");
        assertHolds(json, "{'type': 'demo.Town.Asleep', 'access': 'without'}");
        List.of("Clock <small>DAY or DUSK<", "Town.open <small>DAY or DUSK<", "Asleep <small>without<")
                .forEach(assertThat(Files.readString(folder.resolve("mecs.html")))::contains);
    }

    @Test
    void precisionsAnglesAndSightAreShown() throws IOException {
        String game = IMPORTS + """
                @EcsGame final class Town {
                    record Pose(float tilt, @Angle @Precision(0.25f) double turn) {}
                    @Component @Coordinates record Spot(@Precision(0.5f) float x, float y, @Precision(2) Pose pose) {}
                    @Component @AlwaysInSight record Tower(@SightRadius float range) {}
                }
                """;
        CompilationSubject.assertThat(compile("=" + folder, game)).succeededWithoutWarnings();
        String json = compact("mecs.json");
        assertHolds(json, "{'path': 'x', 'scalar': 'float', 'count': 1, 'offset': 0, 'precision': 0.5}");
        assertHolds(json, "{'path': 'y', 'scalar': 'float', 'count': 1, 'offset': 4}");
        assertHolds(json, "{'path': 'pose.tilt', 'scalar': 'float', 'count': 1, 'offset': 8, 'precision': 2.0}");
        assertHolds(json, "'offset': 12, 'precision': 0.25, 'angle': true}");
        assertHolds(json, "'size': 4, 'sightRadius': true,");
        assertHolds(json, "'alwaysInSight': true,");
        List.of(
                        "coordinate in steps of 0.5<",
                        "double angle in steps of 0.25<",
                        "float sight radius<",
                        ">always in sight<")
                .forEach(assertThat(Files.readString(folder.resolve("mecs.html")))::contains);
    }

    @Test
    void aHistoryAndItsReadsAreShown() throws IOException {
        String game = IMPORTS + """
                @EcsGame final class Town {
                    @Component(history = 12) record Spot(float x) {}
                    @Message(input = true) record Shoot() {}
                    @Query interface Duck { @AsSeen SpotReader spot(); }
                    @Interpreter static void shoot(Shoot shot, EntityQuery<Duck> ducks) {}
                }
                """;
        CompilationSubject.assertThat(compile("=" + folder, game)).succeededWithoutWarnings();
        assertHolds(compact("mecs.json"), "'history': 12,");
        assertHolds(compact("mecs.json"), "'access': 'read', 'asSeen': true");
        List.of(">12 ticks of history<", "as seen")
                .forEach(assertThat(Files.readString(folder.resolve("mecs.html")))::contains);
    }

    @Test
    void coordinatesIndexesAndOrdersAreShown() throws IOException {
        String game = IMPORTS + """
                @EcsGame final class Town {
                    @Component @Coordinates record Spot(float x, float y, @Indexed int ward) {}
                    @Query @OrderBy(value = Spot.class, field = "y", descending = true) interface Row {}
                    @EcsView(game = Town.class) static final class Map {
                        @ViewSystem @OrderBy static void draw(SpotReader spot) {}
                    }
                }
                """;
        CompilationSubject.assertThat(compile("=" + folder, game)).succeededWithoutWarnings();
        String json = compact("mecs.json");
        assertHolds(json, "'name': 'y', 'type': 'float', 'offset': 4, 'size': 4, 'coordinate': true,");
        assertHolds(json, "'name': 'ward', 'type': 'int', 'offset': 8, 'size': 4, 'indexed': true,");
        assertHolds(json, "'orderBy': 'Spot.y, descending', 'uses': [{'type': 'demo.Town.Spot', 'access': 'read'}]");
        assertHolds(json, "'role': 'viewSystem', 'orderBy': 'entity index',");
        List.of("float coordinate<", "int indexed<", ">by Spot.y, descending<", "every frame, by entity index")
                .forEach(assertThat(Files.readString(folder.resolve("mecs.html")))::contains);
    }

    @Test
    void aGamesTypesMethodsAndGraphAreAllThere() throws IOException {
        CompilationSubject.assertThat(compile("=" + folder, GAME)).succeededWithoutWarnings();
        assertThat(folder.toFile().list()).asList().containsExactlyElementsIn(FILES);
        String json = compact("mecs.json");
        assertHolds(json, """
                {'format': 'mecs-report', 'version': 1, 'problems': [],
                 'games': [{'name': 'demo.Game', 'ticksPerSecond': 30, 'complete': true,""");
        assertHolds(json, """
                {'name': 'demo.Game.Grid', 'kind': 'resource'},
                {'name': 'demo.Game.Ice', 'kind': 'query', 'uses': [
                  {'type': 'demo.Game.Position', 'access': 'read'}, {'type': 'demo.Game.Frozen', 'access': 'with'}]},
                {'name': 'demo.Game.Log', 'kind': 'component', 'valid': true, 'size': 320, 'fields': [
                  {'name': 'of', 'type': 'Entity', 'offset': 0, 'size': 8, 'onDestroy': 'REMOVE', 'indexed': true,
                   'columns': [
                    {'path': 'of', 'scalar': 'long', 'count': 1, 'offset': 0}]},
                  {'name': 'hits', 'type': 'Hit[3]', 'offset': 8, 'size': 10, 'columns': [
                    {'path': 'hits.length', 'scalar': 'byte', 'count': 1, 'offset': 8},
                    {'path': 'hits.amount', 'scalar': 'short', 'count': 3, 'offset': 9},
                    {'path': 'hits.fatal', 'scalar': 'byte', 'count': 3, 'offset': 15}]},
                  {'name': 'name', 'type': 'String(300)', 'offset': 18, 'size': 302,""");
        assertHolds(json, """
                {'name': 'demo.Game.Push', 'kind': 'input', 'valid': true, 'size': 8, 'fields': [
                  {'name': 'entity', 'type': 'Entity', 'offset': 0, 'size': 8, 'recipient': true,""");
        assertHolds(json, """
                'methods': [
                  {'name': 'demo.Game.freeze', 'role': 'onAdded', 'uses': [
                    {'type': 'demo.Game.Frozen', 'access': 'observe'}], 'services': ['Entity']},
                  {'name': 'demo.Game.push', 'role': 'interpreter', 'uses': [
                    {'type': 'demo.Game.Push', 'access': 'receive'},
                    {'type': 'demo.Game.Velocity', 'access': 'write'}], 'services': []},
                  {'name': 'demo.Game.Forces.fall', 'role': 'system', 'system': 'demo.Game.Forces', 'step': 1,
                   'perEntity': true, 'every': 1, 'offset': 0, 'uses': [
                    {'type': 'demo.Game.Velocity', 'access': 'write'},
                    {'type': 'demo.Game.Position', 'access': 'read', 'previous': true}], 'services': []},
                  {'name': 'demo.Game.move', 'role': 'system', 'system': 'demo.Game.move',
                   'perEntity': true, 'every': 4, 'offset': 1, 'uses': [
                    {'type': 'demo.Game.Position', 'access': 'write'},
                    {'type': 'demo.Game.Velocity', 'access': 'read', 'maybe': true},
                    {'type': 'demo.Game.Frozen', 'access': 'without'}], 'services': ['Tick']},
                  {'name': 'demo.Game.index', 'role': 'system', 'system': 'demo.Game.index',
                   'perEntity': false, 'every': 1, 'offset': 0, 'uses': [
                    {'type': 'demo.Game.Grid', 'access': 'write'},
                    {'type': 'demo.Game.Ice', 'access': 'query'},
                    {'type': 'demo.Game.Position', 'access': 'read', 'query': 'demo.Game.Ice'},
                    {'type': 'demo.Game.Frozen', 'access': 'with', 'query': 'demo.Game.Ice'}], 'services': []}],
                'graph': {
                  'systems': ['demo.Game.Forces', 'demo.Game.index', 'demo.Game.move'],
                  'order': ['demo.Game.Forces', 'demo.Game.move', 'demo.Game.index'],
                  'edges': [
                    {'writer': 'demo.Game.Forces', 'type': 'demo.Game.Velocity', 'reader': 'demo.Game.move'},
                    {'writer': 'demo.Game.move', 'type': 'demo.Game.Position', 'reader': 'demo.Game.index'}],
                  'conflicts': [], 'cycles': []}}],
                'views': [], 'outsideGames': {'types': [], 'methods': []}}""");
    }

    @Test
    void aFailedBuildIsReportedAndTheNextOneReplacesIt() throws IOException {
        CompilationSubject.assertThat(compile("=" + folder, CONFLICT, GAME)).hadErrorCount(1);
        assertHolds(
                compact("mecs.sarif"),
                "'uri': 'demo/Clash.java', 'uriBaseId': '%SRCROOT%'}, 'region': {'startLine': 6,");
        assertHolds(compact("mecs.json"), "'writers': ['demo.Clash.burn', 'demo.Clash.heal']");
        assertThat(compact("mecs.mmd")).containsMatch("demo.Clash.*bothwriteHealth.*demo.Game");
        compile("=" + folder, GAME);
        for (String file : FILES) {
            assertThat(compact(file)).doesNotContain("Clash");
        }
    }

    @Test
    void aRecordThatIsTooLargeShowsWhere() throws IOException {
        CompilationSubject.assertThat(compile("=" + folder, GAME.replace("300", "600")))
                .hadErrorContaining("[MECS004]");
        assertHolds(compact("mecs.json"), "'complete': false");
        assertHolds(compact("mecs.json"), "'demo.Game.Log', 'kind': 'component', 'valid': false, 'size': 620");
    }

    @Test
    void aLibraryHasItsDeclarationsButNoGame() throws IOException {
        CompilationSubject.assertThat(compile("=" + folder, CONFLICT.replace("@EcsGame", "")))
                .succeeded();
        assertHolds(
                compact("mecs.json"),
                "'games': [], 'views': [], 'outsideGames': {'types': [{'name': 'demo.Clash.Health'");
        assertThat(compact("mecs.html")).containsMatch("Writtenby.*Clash.burn.*Clash.heal");
    }

    @Test
    void neitherFolderNorOrderOfFilesNorLocaleChangesAByte() throws IOException {
        compile("=" + folder.resolve("first"), GAME, CONFLICT);
        Locale original = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
            compile("=" + folder.resolve("in/another one"), CONFLICT, GAME);
        } finally {
            Locale.setDefault(original);
        }
        for (String file : FILES) {
            assertThat(Files.readString(folder.resolve("in/another one").resolve(file)))
                    .isEqualTo(Files.readString(folder.resolve("first").resolve(file)));
        }
    }

    @Test
    void aFolderThatCannotBeWrittenIsOneClearError() throws IOException {
        Path file = Files.writeString(folder.resolve("notes"), "Mine");
        Files.createDirectory(folder.resolve("mecs.json"));
        Map<String, String> causes = Map.of(
                "=" + file,
                "MECS could not write its reports to " + file + ": " + file + ": A file of that name exists.",
                "=" + folder,
                folder.resolve("mecs.json").toString(),
                "=a\0b",
                "MECS could not write its reports to a",
                "",
                "-Amecs.report names no folder.");
        causes.forEach((option, cause) -> {
            Compilation compilation = compile(option, GAME);
            CompilationSubject.assertThat(compilation).hadErrorCount(1);
            CompilationSubject.assertThat(compilation).hadErrorContaining(cause);
        });
        assertThat(Files.readString(file)).isEqualTo("Mine");
    }
}
