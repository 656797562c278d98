package dev.mecs.prefabs;

import static com.google.common.truth.Truth.assertThat;
import static dev.mecs.behaviour.Refusals.assertNames;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.diagnostics.json.SnapshotJson;
import dev.mecs.processor.Project;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Prefab;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.SnapshotEditor;
import dev.mecs.runtime.schema.Value;
import dev.mecs.testing.Build;
import java.io.StringWriter;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefabFilesTest {
    private static final String NEST = "@Component record Nest(Foes breeds) {}\n";

    @TempDir
    Path folder;

    private Dungeon dungeon;

    @BeforeEach
    void makeFolder() {
        dungeon = new Dungeon(folder.resolve("prefabs"));
    }

    private static String describe(Prefab prefab) {
        return prefab.components()
                + prefab.children().stream()
                        .map(child -> " {" + describe(child) + "}")
                        .collect(Collectors.joining());
    }

    private static String describe(GameRegistry game, String name) {
        return describe(game.prefabs().get("demo." + name));
    }

    @Test
    void aPrefabKeepsWhatItLeavesOutOfItsBaseAndAddsToItsChildren() throws Exception {
        GameRegistry game = dungeon.with("demo/Foes.json", """
                        { // Comments and trailing commas are allowed.
                          "CHIEF": { "Health": { "points": 20 }, "@extends": "GOBLIN", "Box": { "max": { "y": 4 } },
                                     "@children": ["demo.gear.Arms.AXE", { "@extends": "Traps.PIT", "Enemy": {} },], },
                          "GOBLIN": { "Game.Health": { "points": 5, "max": 5 }, "demo.Game.Box": { "max": { "x": 2 } },
                                      "@children": [{ "Weapon": { "rounds": 1 } }] },
                          /* nothing */ "GHOST": {},
                        }""")
                .with("demo/Traps.json", "{ \"PIT\": { \"Owner\": { \"player\": 2 } } }")
                .with("demo/gear/Arms.jsonc", "{ \"AXE\": { \"Weapon\": {} } }")
                .with("demo/._Foes.json", "\0")
                .with("demo/notes.txt", "not a prefab")
                .game("""
                        @Startup static void start(EntityLibrary world) { world.spawn(Foes.CHIEF, new Enemy()); }
                        """);

        assertThat(game.prefabs().keySet())
                .containsExactly(
                        "demo.Foes.CHIEF",
                        "demo.Foes.GOBLIN",
                        "demo.Foes.GHOST",
                        "demo.Traps.PIT",
                        "demo.gear.Arms.AXE")
                .inOrder();
        assertThat(describe(game, "Foes.CHIEF"))
                .isEqualTo("[Health[points=20, max=5], Box[min=Point[x=0.0, y=0.0], max=Point[x=2.0, y=4.0]]]"
                        + " {[Weapon[rounds=1]]} {[Weapon[rounds=0]]} {[Owner[player=2], Enemy[]]}");
        try (Simulation sim = Simulation.builder(game).build()) {
            assertThat(sim.entities().size()).isEqualTo(4);
        }
        assertThat(Files.readString(dungeon.reports().resolve("mecs.html")))
                .containsMatch("Foes.CHIEF</th>.*Health.*points 20, max 5.*max \\(x 2, y 4\\).*<td>3</td>");
        assertThat(Files.readString(dungeon.reports().resolve("mecs.json")).replaceAll("\\s", ""))
                .contains(
                        "{\"name\":\"demo.gear.Arms.AXE\"," + "\"components\":[\"demo.Game.Weapon\"],\"entities\":1}");
    }

    private static Map<String, Object> anyFields(Random random) {
        List<String> texts = List.of("", "\"); /* $L \\u000a", "*/ \\\n\r\t\0\u2028", "Grüße 😀", "NaN", "12");
        List<Double> edges = List.of(Double.NaN, -0.0, Double.NEGATIVE_INFINITY, (double) Float.MIN_VALUE, 0.1);
        return Map.of(
                "flag",
                random.nextBoolean(),
                "tiny",
                (byte) random.nextInt(),
                "small",
                (short) random.nextInt(),
                "letter",
                "'\\\n\0é\uFFFF".charAt(random.nextInt(6)),
                "whole",
                random.nextBoolean() ? Integer.MIN_VALUE : random.nextInt(),
                "big",
                random.nextBoolean() ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64),
                "single",
                random.nextBoolean() ? edges.get(random.nextInt(5)) : random.nextFloat() * 1e30f,
                "wide",
                random.nextBoolean() ? edges.get(random.nextInt(5)) : random.nextGaussian() * 1e-300,
                "text",
                texts.get(random.nextInt(texts.size())),
                "path",
                List.of(Map.of("y", random.nextFloat()), Map.of()).subList(0, random.nextInt(3)));
    }

    @Test
    void whateverADumpWritesIsAPrefabOfTheSameValues() throws Exception {
        Random random = new Random(1);
        SnapshotEditor editor;
        try (Simulation empty = Simulation.builder(
                        dungeon.with("demo/Foes.json", "{}").game(""))
                .build()) {
            editor = SnapshotEditor.of(empty.snapshot());
        }
        for (int i = 0; i < 60; i++) {
            editor.spawn(List.of(new Value(editor.schema().type("Every"), anyFields(random))));
        }
        editor.spawn(List.of(new Value(editor.schema().type("Every"), Map.of())));
        StringWriter dump = new StringWriter();
        SnapshotJson.write(editor.toSnapshot(), dump, false);
        List<String> values = Pattern.compile("\"Every\": ?\\{ ?\"flag.*?\"longs\": ?\\[ ?] ?}")
                .matcher(dump.toString())
                .results()
                .map(found -> found.group())
                .toList();
        GameRegistry game = dungeon.with(
                        "demo/Foes.json",
                        IntStream.range(0, 60)
                                .mapToObj(i -> "\"P" + i + "\": {" + values.get(i) + "},\n")
                                .collect(Collectors.joining("", "{", "\"ZERO\": {\"Every\": {}}}")))
                .game("");

        try (Simulation sim = Simulation.builder(game).build()) {
            game.prefabs().values().forEach(sim.edit()::spawn);
            assertThat(sim.snapshot().differences(editor.toSnapshot(), 9)).isEmpty();
            assertThat(sim.entities().size()).isEqualTo(61);
        }
    }

    @Test
    void everyWayToSaveAFileGivesTheSamePrefabInAnyLocale() throws Exception {
        String text = "{\n // größer\n \"IMP\": { \"Every\": { \"text\": \"Grüße\", \"single\": 1.5 } }\n}\n";
        dungeon.with("demo/Plain.json", text)
                .with("demo/Marked.JSON", "\uFEFF" + text.replace("\n", "\r\n"))
                .with("demo/OldMac.json", text.replace("\n", "\r"));
        Files.writeString(dungeon.file("demo/Big.json"), text, UTF_16);
        Files.writeString(dungeon.file("demo/Little.json"), "\uFEFF" + text, UTF_16LE);
        Locale before = Locale.getDefault();
        Map<String, Prefab> prefabs;
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
            prefabs = dungeon.game("").prefabs();
        } finally {
            Locale.setDefault(before);
        }

        assertThat(prefabs).hasSize(5);
        assertThat(prefabs.values().stream().map(Prefab::definition).distinct().toList())
                .hasSize(1);
        assertThat(describe(prefabs.get("demo.Little.IMP"))).containsMatch("single=1.5.*text=Grüße");
    }

    @Test
    void aSaveFollowsAPrefabByNameThroughNewNumbersOrderAndNames() throws Exception {
        String members = NEST + """
                @Component record Drops(@Capacity(2) Loot[] loot) {}
                @Message record Summon(Foes foe) {}
                @Interpreter static void summon(Summon summon, Commands commands) { commands.spawn(summon.foe()); }
                @EcsSystem static void breed(NestReader nest, Commands commands) {
                    commands.loopback(new Summon(nest.breeds()));
                }
                """;
        dungeon.with("demo/Loot.json", "{ \"EGG\": { \"Nest\": { \"breeds\": \"QUEEN\" } } }");
        GameRegistry old = dungeon.with("demo/Foes.json", """
                        { "QUEEN": { "Nest": { "breeds": "ORC" }, "Drops": { "loot": ["EGG"] } },
                          "ORC": { "Health": { "points": 5 },
                                   "@children": [{ "Weapon": { "rounds": 1 } }] } }""").game(members);
        Snapshot save;
        try (Simulation sim = Simulation.builder(old).build()) {
            sim.edit().spawn(old.prefabs().get("demo.Foes.QUEEN"));
            sim.advance(2);
            save = sim.snapshot();
        }
        GameRegistry changed = dungeon.with("demo/Foes.json", """
                        { "BAT": {},
                          "BRUTE": { "@formerly": "ORC", "Health": { "points": 9 } },
                          "QUEEN": { "Nest": { "breeds": "BAT" }, "Drops": {} } }""").game(members);

        try (Simulation sim = Simulation.builder(changed).build()) {
            sim.restore(save);
            sim.advance(2);
            SnapshotEditor state = SnapshotEditor.of(sim.snapshot());
            List<Entity> all = sim.entities().with();
            assertThat(all.stream().map(state::components).map(Object::toString).toList())
                    .containsExactly(
                            "[Drops{loot=[EGG]}, Nest{breeds=BRUTE}]",
                            "[Health{points=5, max=0}]",
                            "[Weapon{rounds=1}, ChildOf{parent=" + all.get(1) + "}]",
                            "[Health{points=9, max=0}]");
        }
    }

    @Test
    void aConstructorThatRefusesNamesThePrefabAndSparesTheOthers() throws Exception {
        Map<String, Prefab> prefabs = dungeon.with(
                        "demo/Foes.json",
                        "{ \"FLAT\": { \"Size\": {} }, \"TALL\": { \"Size\": { \"height\": { \"metres\": 2 } } } }")
                .game("""
                        @Component record Size(Length height) {}
                        record Length(int metres) {
                            Length { if (metres < 1) throw new IllegalArgumentException("too small"); }
                        }
                        """)
                .prefabs();

        assertNames(
                assertThrows(IllegalArgumentException.class, prefabs.get("demo.Foes.FLAT")::components),
                "FLAT",
                "Foes",
                "too small");
        assertThat(describe(prefabs.get("demo.Foes.TALL"))).isEqualTo("[Size[height=Length[metres=2]]]");
    }

    @Test
    void theLargestFileAndTheLargestEntityCompile() throws Exception {
        String prefabs = IntStream.range(1, 2000)
                .mapToObj(i -> "\"P" + i + "\": {\"Health\": {\"max\": " + i * 40_000 + "}},")
                .collect(Collectors.joining());
        GameRegistry game = dungeon.with(
                        "demo/Foes.json",
                        "{" + prefabs + "\"BIG\": {\"Marks\": {\"marks\": [" + "{},".repeat(3998) + "]}}}")
                .game(NEST + "record Mark() {} @Component record Marks(@Capacity(4000) Mark[] marks) {}");

        assertThat(describe(game, "Foes.P1999")).contains("max=79960000");
        try (Simulation sim = Simulation.builder(game).build()) {
            sim.edit().spawn(game.prefabs().get("demo.Foes.BIG"));
            assertThat(sim.entities().size()).isEqualTo(1);
        }
    }

    private static String nestAfter(Project project, String prefab) throws Exception {
        try (URLClassLoader loader = Build.load(project.classes())) {
            return describe(Build.registry(loader, "demo.Game"), prefab);
        }
    }

    @Test
    void aBuildOverEarlierClassesAndOneByEcjFollowTheFile() throws Exception {
        String option = "-Amecs.prefabs=" + dungeon.folder();
        List<JavaFileObject> game = List.of(Build.source(Dungeon.GAME.formatted(NEST)));
        dungeon.with("demo/Foes.json", "{ \"ORC\": { \"Nest\": {} }, \"RAT\": {} }");
        Project project = new Project(folder.resolve("javac"), option).compile(game);
        assertThat(nestAfter(project, "Foes.ORC")).isEqualTo("[Nest[breeds=ORC]]");

        dungeon.with("demo/Foes.json", "{ \"ELF\": {}, \"ORC\": { \"Nest\": { \"breeds\": \"ELF\" } } }");
        project.compile(List.of(Build.source("package demo; class Helper {}")));
        assertThat(nestAfter(project, "Foes.ORC")).isEqualTo("[Nest[breeds=ELF]]");
        assertThat(nestAfter(new Project(folder.resolve("ecj"), option).ecj(game), "Foes.ORC"))
                .isEqualTo("[Nest[breeds=ELF]]");
    }
}
