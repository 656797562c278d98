package dev.mecs.tools;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.processor.Outcome;
import dev.mecs.processor.Project;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.testing.Build;
import dev.mecs.testing.DatabaseEditor;
import dev.mecs.testing.Folders;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must hold under every build tool, set up as the docs say. */
abstract class BuildToolChecks {
    private static final String GAME = "zoo.Zoo";
    private static final String PLATFORMER = "dev/mecs/sample/platformer/sim";

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    private final Map<String, String> sources = new TreeMap<>();

    abstract void setUp(boolean withAssets) throws Exception;

    abstract Tools.Run compile() throws Exception;

    /** The options of {@code mecs new} for this tool. */
    abstract List<String> starterOptions();

    /** The tool's program, with the options that every run needs. */
    abstract List<Object> tool();

    /** Runs the tool in the folder, on a JDK. */
    Tools.Run run(Path jdk, List<String> arguments) throws Exception {
        return Tools.runOn(jdk, folder, tool(), arguments);
    }

    abstract Path classes();

    abstract Path generated();

    /** Compiles after a change to Java sources, which must succeed. */
    String compileChange() throws Exception {
        return compile().succeeded();
    }

    @Test
    void theStarterIsPlayedTestedAndShippedByTheCommandsThatItGives() throws Exception {
        List<String> arguments = new ArrayList<>(writeStarter());
        Matcher app = Pattern.compile("`\\w+ ([^`]*)` \\| An application in `([^`]*)`")
                .matcher(Files.readString(folder.resolve("README.md")));
        assertThat(app.find()).isTrue();
        arguments.addAll(List.of(app.group(1).split(" ")));
        try (StarterGame game = new StarterGame(folder, classes())) {
            game.playWithASecondPlayer(tool(), arguments);
            assertPassed("GemsTest");
            Path shipped = Files.move(folder.resolve(app.group(2)), elsewhere.resolve("shipped"));
            game.playWhatIsShipped(
                    shipped.resolve("my-game-s-1/bin/my-game-s-1"), new Container(folder, elsewhere.resolve("image")));
        }
    }

    @Test
    void theMinimalStarterRunsOnJdk25AndIsRebuiltForPrefabFiles() throws Exception {
        Path jdk = Tools.jdk25();
        assertThat(run(jdk, writeStarter("--minimal")).succeeded()).contains("|" + " ".repeat(30) + "o| 11\n");
        assertPassed("BallsTest");
        String readme = Files.readString(folder.resolve("README.md"));
        String command = readme.replaceFirst("(?s).*`\\w+ ([^`]*)` runs it in dev mode.*", "$1");
        List<String> devMode = Stream.of(command.split(" "))
                .filter(option -> !tool().contains(option))
                .toList();
        assertThat(run(jdk, devMode).succeeded()).containsMatch("(?s)\\[dev] Starting game.Main.*o\\| 11\n");
        assertThat(create().failed()).contains("exists already, so nothing was written");
        assertRebuildsForPrefabFiles();
    }

    /** Gives the arguments of the commands that run it and test it, for one build to do both. */
    private List<String> writeStarter(String... options) throws Exception {
        folder = folder.resolve("My Game's $ & <1>");
        return create(options)
                .succeeded()
                .lines()
                .filter(line -> line.startsWith("  "))
                .flatMap(line -> Stream.of(line.strip().split(" ")).skip(1))
                .toList();
    }

    private Tools.Run create(String... options) throws Exception {
        List<Object> create = List.of(Tools.JDK.resolve("bin/java"), "-jar", Tools.MECS_JAR, "new", folder);
        return Tools.run(elsewhere, create, starterOptions(), List.of(options));
    }

    private void assertPassed(String test) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            String report = Files.readString(files.filter(file -> file.endsWith("TEST-game." + test + ".xml"))
                    .findAny()
                    .orElseThrow());
            assertThat(report).contains("tests=\"1\"");
            assertThat(report).contains("failures=\"0\"");
        }
    }

    /** What the docs say to add to a build for prefab files. */
    abstract List<String> prefabBlocks() throws IOException;

    abstract Path buildFile();

    private void assertRebuildsForPrefabFiles() throws Exception {
        for (String block : prefabBlocks()) {
            assertThat(Files.readString(buildFile()).replaceAll("\\s", "")).contains(block.replaceAll("\\s", ""));
        }
        Path things = folder.resolve("src/main/prefabs/game/Things.json");
        Files.writeString(things, Files.readString(things).replace("0", "7"));
        assertThat(compiledPrefabs()).containsExactly("game.Things.BALL", "[Position[x=7.0], Velocity[x=7.0]]");

        // As from an archive, the new file is older than the classes.
        Path added = Tools.write(things.resolveSibling("Walls.json"), "{ \"LEFT\": { \"Position\": {} } }");
        Files.setLastModifiedTime(added, FileTime.fromMillis(0));
        assertThat(compiledPrefabs()).containsEntry("game.Walls.LEFT", "[Position[x=0.0]]");

        Files.delete(added);
        assertThat(compiledPrefabs()).hasSize(1);
        assertThat(Files.exists(classes().resolve("game/Walls.class"))).isFalse();
    }

    private Map<String, String> compiledPrefabs() throws Exception {
        compile().succeeded();
        Map<String, String> prefabs = new TreeMap<>();
        try (URLClassLoader loader = Build.load(classes())) {
            Build.registry(loader, "game.Balls")
                    .prefabs()
                    .forEach((name, prefab) ->
                            prefabs.put(name, prefab.components().toString()));
        }
        return prefabs;
    }

    @Test
    void afterEachChangeTheResultEqualsACleanBuilds() throws Exception {
        begin();

        write("Thirst", "@Component record Thirst(int level) {}");
        write("Fed", "@Query interface Fed { HungerReader hunger(); }");
        write(
                "Keeper",
                "class Keeper { @EcsSystem static void call(EntityQuery<Fed> fed, Commands c) {"
                        + " c.spawn(new Thirst(fed.count())); } }");
        assertSameAsClean("adding");

        write("Diet", "record Diet(long meat, int hay) {}");
        write("Fed", "@Query interface Fed { @Previous HungerReader hunger(); }");
        assertSameAsClean("changing");

        delete("Thirst");
        write("Drought", "@Component record Drought(int level) {}");
        write("Keeper", sources.get("Keeper").replace("Thirst", "Drought").replace("void call", "void shout"));
        assertSameAsClean("renaming");

        delete("Drought");
        delete("Fed");
        write("Keeper", "class Keeper {}");
        assertSameAsClean("deleting what is used");

        delete("Menu");
        assertSameAsClean("deleting what nothing names");

        write("Dice", sources.get("Dice").replace("return 1;", "return (int) System.nanoTime();"));
        assertThat(compile().failed()).containsMatch("MECS008.*nanoTime");
        assertWithMessage("the next run").that(compile().failed()).containsMatch("MECS008.*nanoTime");

        write("Dice", sources.get("Dice").replace("(int) System.nanoTime()", "2"));
        write("Sly", "@Component record Sly(int x) { public int x() { return 0; } }");
        assertThat(compile().failed()).containsMatch("MECS005.*Sly");

        delete("Sly");
        compile().succeeded();
        assertEqualToClean("mending");
    }

    @Test
    void aRowThatAnOpenEditorCommitsRebuildsThePlatformersPickups() throws Exception {
        setUp(true);
        Path sample = Tools.ROOT.resolve("sample-game/src/main");
        Folders.copy(sample.resolve("java/" + PLATFORMER), folder.resolve("src/main/java/" + PLATFORMER));
        Files.delete(folder.resolve("src/main/java/" + PLATFORMER + "/package-info.java"));
        String rows = Files.readString(sample.resolve("assets/pickups.sql"));
        Files.writeString(buildFile(), Files.readString(buildFile()).replace("assets.sql", "assets.db"));
        Path assets = folder.resolve("src/main/assets/assets.db");
        new DatabaseEditor(assets, rows + "INSERT INTO mecs_components (name) VALUES ('Gem');").close();
        compile().succeeded();
        assertThat(generatedSource("PlatformerRegistry")).contains("GemComponentFactory");
        assertThat(Folders.read(assets.getParent()).keySet()).containsExactly("assets.db");

        try (DatabaseEditor editor = new DatabaseEditor(assets, "")) {
            FileTime saved = Files.getLastModifiedTime(assets);
            editor.execute("""
                    UPDATE mecs_components SET name = 'Magnet' WHERE name = 'Gem';
                    INSERT INTO mecs_fields (owner, position, name, type) VALUES ('Magnet', 1, 'range', 'float');
                    UPDATE mecs_systems SET with_none = 'Magnet';
                    """);
            assertWithMessage("only the log has changed")
                    .that(Files.getLastModifiedTime(assets))
                    .isEqualTo(saved);
            compile().succeeded();
            assertMagnetsReplacedGems();
        }
    }

    private void assertMagnetsReplacedGems() throws Exception {
        assertThat(generatedSource("PickupsRowSystems")).contains("Magnet.class");
        assertThat(generatedSource("PlatformerRegistry")).doesNotContain("Gem");
        assertThat(Files.exists(classes().resolve(PLATFORMER + "/Gem.class"))).isFalse();
        String sim = PLATFORMER.replace('/', '.');
        try (URLClassLoader loader = Build.load(classes())) {
            GameRegistry game = Build.registry(loader, sim + ".Platformer");
            assertThat(game.idOf(loader.loadClass(sim + ".Magnet"))).isNotNull();
            assertThat(game.systems()).contains("Pickups.offer");
        }

        Map<String, String> before = Folders.read(generated());
        Path wounds = folder.resolve("src/main/java/" + PLATFORMER + "/Wounds.java");
        Files.writeString(wounds, Files.readString(wounds) + "// Edited.\n");
        compileChange();
        assertThat(Folders.read(generated())).containsExactlyEntriesIn(before);
    }

    /** Adds Lombok to the build file as the docs say, which puts it after MECS. */
    abstract void addLombok() throws IOException;

    @Test
    void lombokRunsAfterMecsAndWhatItWritesIsChecked() throws Exception {
        setUp(false);
        addLombok();
        write("Door", "class Door { void close() { Math.random(); } }");
        write(
                "Zoo",
                "@EcsGame class Zoo { @EcsSystem static void shut() { @lombok.Cleanup Door door = new Door(); } }");

        assertThat(compile().failed()).containsMatch("MECS008.*Zoo.shut uses Math.random, in Door.close");
    }

    private String generatedSource(String name) throws IOException {
        return Files.readString(generated().resolve(PLATFORMER + "/" + name + ".java"));
    }

    void begin() throws Exception {
        setUp(false);
        write("Zoo", """
                @EcsGame(modules = {Keeper.class, Animals.class}) public class Zoo {
                    @Startup static void open(EntityLibrary library) { library.spawn(new Hunger(0)); }
                }
                """);
        write("Hunger", "@Component record Hunger(int level) {}");
        write("Menu", "@Component record Menu(Diet diet) {}");
        write("Diet", "record Diet(int meat) {}");
        write("Keeper", "class Keeper {}");
        write(
                "Animals",
                "class Animals { @EcsSystem static void starve(HungerWriter h) { h.level(h.level() +"
                        + " Rules.rate()); } }");
        write("Rules", "class Rules { static int rate() { return Dice.roll(); } }");
        write("Dice", "class Dice { static int roll() { return 1; } }");
        write("Poster", "class Poster { @Override public String toString() { return \"Zoo\"; } }");
        compile().succeeded();
    }

    void write(String name, String type) throws IOException {
        String header = "package zoo; import dev.mecs.annotations.*; import dev.mecs.runtime.*;\n";
        sources.put(name, type.startsWith("package") ? type : header + type);
        Tools.write(folder.resolve("src/main/java/zoo/" + name + ".java"), sources.get(name));
    }

    private void delete(String name) throws IOException {
        sources.remove(name);
        Files.delete(folder.resolve("src/main/java/zoo/" + name + ".java"));
    }

    void assertSameAsClean(String change) throws Exception {
        compileChange();
        assertEqualToClean(change);
    }

    private void assertEqualToClean(String change) throws Exception {
        Project clean = new Project(elsewhere.resolve(change), "-g")
                .compile(sources.values().stream().map(Build::source).toList());
        assertWithMessage(change).that(Folders.read(generated())).containsExactlyEntriesIn(clean.generated());
        assertWithMessage(change)
                .that(Folders.read(classes()).keySet())
                .isEqualTo(Folders.read(clean.classes()).keySet());
        assertWithMessage(change).that(Outcome.of(GAME, classes())).isEqualTo(Outcome.of(GAME, clean.classes()));
    }
}
