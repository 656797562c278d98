package dev.mecs.prefabs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadPrefabFilesTest {
    private static final String MARK = "// <- ";

    /** The start of a message, and words that it must hold. */
    private record Expected(String start, List<String> words) {}

    private final List<Expected> expected = new ArrayList<>();
    private Dungeon dungeon;

    @BeforeEach
    void makeFolder(@TempDir Path folder) {
        dungeon = new Dungeon(folder);
    }

    private void expect(String place, String... words) {
        expected.add(new Expected("[MECS018] " + place, List.of(words)));
    }

    /** Each guilty line ends in a comment with the words of its error, separated by bars. */
    private void marked(String path, String text) throws IOException {
        dungeon.with(path, text);
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String[] parts = lines.get(i).split(MARK);
            if (parts.length > 1) expect(path + ":" + (i + 1) + ":", parts[1].split(" \\| "));
        }
    }

    private void assertOnlyExpected(String members, String... otherSources) {
        List<String> errors = new ArrayList<>(dungeon.errors(members, otherSources));
        for (Expected each : expected) {
            assertWithMessage("%s in %s", each, String.join("\n", errors))
                    .that(errors.removeIf(error -> error.startsWith(each.start())
                            && each.words().stream().allMatch(error::contains)))
                    .isTrue();
        }
        assertThat(errors).isEmpty();
    }

    @Test
    void aWrongNameGetsTheNearestValidOne() throws IOException {
        dungeon.with("demo/Arms.json", "{ \"AXE\": {} }");
        marked("demo/Foes.json", """
                {
                "GOBLIN": { "Helth": {} }, // <- no component "Helth" | mean "Health"
                "A": { "health": {} }, // <- mean "Health"
                "B": { "Health": { "pionts": 1 } }, // <- Health has no field "pionts" | mean "points"
                "C": { "Box": { "min": { "X": 1 } } }, // <- Box.min has no field "X" | mean "x"
                "D": { "Enemy": { "x": 1 } }, // <- no fields at all
                "E": { "Every": { "mood": "calm" } }, // <- Every.mood | Mood | mean "CALM"
                "F": { "Nest": { "breeds": "GOBLYN" } }, // <- mean "GOBLIN"
                "G": { "@extends": "GOBLING" }, // <- no prefab "GOBLING" | mean "GOBLIN"
                "H": { "@children": ["AXE"] }, // <- mean "Arms.AXE"
                "I": { "@extend": "A" }, // <- no key "@extend" | mean "@extends"
                "J": { "children": [] }, // <- mean "@children"
                "K": { "Twin": {} }, // <- ambiguous | a.One.Twin and b.Two.Twin | "One.Twin"
                "L": { "Score": {} }, // <- Score is a singleton
                "M": { "PlayerLeft": {} }, // <- PlayerLeft is a message
                "N": { "Point": {} }, // <- demo.Game.Point is no component
                "O": { "\\u001b[2J": {} }, // <- no component "\\u001b[2J"
                "big orc": {}, // <- no Java identifier | mean "big_orc"
                "class": {}, // <- reserved
                "definition": {}, // <- reserved
                "FINE": { "@extends": "B", "One.Twin": {} },
                }""");
        marked("other/Foes.json", """
                { "SPY": { "Secret": {} } } // <- demo.Game.Secret | cannot reach | folder demo
                """);

        assertOnlyExpected(
                "@Component record Nest(Foes breeds) {}",
                "package a; @dev.mecs.annotations.EcsGame public class One {"
                        + " @dev.mecs.annotations.Component public record Twin() {} }",
                "package b; @dev.mecs.annotations.EcsGame public class Two {"
                        + " @dev.mecs.annotations.Component public record Twin() {} }");
        assertThat(Files.readString(dungeon.reports().resolve("mecs.json")).replaceAll("\\s", ""))
                .contains("other/Foes.json\",\"line\":1,\"column\":3");
    }

    @Test
    void aValueMustFitItsField() throws IOException {
        marked("demo/Foes.json", """
                {
                "A": { "Every": { "tiny": 128 } }, // <- Every.tiny | from -128 to 127 | is 128
                "B": { "Every": { "whole": 1.5 } }, // <- whole number | is 1.5
                "C": { "Every": { "whole": "5" } }, // <- without quotes
                "D": { "Every": { "big": 1e999999999999 } }, // <- Every.big
                "E": { "Every": { "big": 9223372036854775808 } }, // <- Every.big
                "F": { "Every": { "single": 1e39 } }, // <- a float holds
                "G": { "Every": { "single": "1,5" } }, // <- like 1.5
                "H": { "Every": { "flag": 1 } }, // <- true or false
                "I": { "Every": { "letter": "ab" } }, // <- one character
                "J": { "Every": { "text": "ééééééééééééééééééééé" } }, // <- at most 40 bytes
                "K": { "Every": { "text": "\\ud800" } }, // <- Every.text
                "L": { "Every": { "entity": "1v1" } }, // <- must be null
                "M": { "Every": { "longs": [1, 2, 3] } }, // <- at most 2 elements, but has 3
                "N": { "Every": { "path": [{ "x": true }] } }, // <- Every.path[0].x
                "O": { "Every": { "path": {} } }, // <- a list
                "P": { "Health": 5 }, // <- Health must be its fields
                "Q": { "Health": { "max": null } }, // <- is null
                "R": { "Health": {}, "Game.Health": {} }, // <- "Health" is given twice
                "S": { "@children": {} }, // <- a list
                "T": { "@children": [{ "ChildOf": {} }] }, // <- has a ChildOf
                "U": { "@extends": 1 }, // <- text in quotes
                "V": [], // <- an object
                "W": { "Spark": {} }, // <- only Spark is a view's
                }""");

        assertOnlyExpected("@Component(scope = Scope.VIEW) record Spark() {}");
    }

    private static String repeated(int count, IntFunction<String> member) {
        return IntStream.range(0, count).mapToObj(member).collect(Collectors.joining(",\n", "{", "}"));
    }

    @Test
    void aFileThatIsMalformedOrTooMuchSaysWhereAndWhy() throws IOException {
        marked("demo/Comma.json", "{ \"A\": {}\n\"B\": {} } // <- comma");
        marked("demo/German.json", "{\n\"A\": { \"Box\": { \"min\": { \"x\": 1,5 } } } } // <- '5'");
        marked("demo/Quotes.json", "{\n“A”: {} } // <- double-quote");
        marked("demo/Twice.json", "{ \"A\": {},\n\"A\": {} } // <- twice; the first is on line 1");
        marked("demo/Field.json", "{ \"A\": { \"Health\": { \"max\": 1,\n\"max\": 2 } } } // <- twice");
        marked("demo/List.json", "[] // <- an object");
        marked("demo/Cycle.json", """
                { "A": { "@extends": "B" },
                "B": { "@children": [{ "@extends": "A" }] }, // <- itself: A -> B -> A
                "C": { "@extends": "Comma.B" } }""");
        marked("demo/Nested.json", "{ \"A\": " + "[".repeat(5000) + " // <- depth");
        dungeon.with("demo/Empty.json", "").with("demo/Huge.json", " ".repeat(9 << 20));
        expect("demo/Empty.json: The file is empty");
        expect("demo/Huge.json: ", "8 MiB");
        Files.writeString(dungeon.file("demo/Latin.json"), "{\n\n// größer\n}", ISO_8859_1);
        expect("demo/Latin.json:3:6: ", "Save it as UTF-8");
        Files.writeString(dungeon.file("demo/Unmarked.json"), "{}", UTF_16LE);
        expect("demo/Unmarked.json:1:", "byte order mark");
        dungeon.with("demo/my foes.json", "{}").with("demo/Game.json", "{}").with("demo/List.jsonc", "{}");
        expect("demo/my foes.json: ", "no Java identifier");
        expect("demo/Game.json: ", "demo.Game", "Java source");
        expect("demo/List.jsonc: ", "demo/List.json");
        dungeon.with("demo/Many.json", repeated(2001, i -> "\"P" + i + "\": {}"));
        expect("demo/Many.json:2001:", "at most 2000 prefabs");
        dungeon.with("demo/Deep.json", repeated(65, i -> nest(i, "\"P" + (i - 1) + "\"")));
        expect("demo/Deep.json:65:", "64 levels");
        dungeon.with("demo/Wide.json", repeated(17, i -> nest(i, ("\"P" + (i - 1) + "\",").repeat(2))));
        expect("demo/Wide.json:17:", "65536 entities");
        dungeon.with("demo/Chain.json", repeated(300, i -> "\"P" + i + "\": {" + base(i < 299, i + 1) + "}"));
        expect("demo/Chain.json:200:", "200 bases");
        dungeon.with("demo/Crowd.json", "{" + nest(1, "{},".repeat(4001)) + "}");
        expect("demo/Crowd.json:1:", "4000 values");
        dungeon.with(
                "demo/Heirs.json",
                repeated(99, i -> i == 0 ? "\"P0\": {\"@children\": [" + "{},".repeat(3000) + "]}" : heir(i)));
        expect("demo/Heirs.json:83:", "250000 values");

        assertOnlyExpected("");
    }

    private static String nest(int number, String children) {
        return "\"P" + number + "\": {" + (number == 0 ? "" : "\"@children\": [" + children + "]") + "}";
    }

    private static String base(boolean present, int number) {
        return present ? "\"@extends\": \"P" + number + "\"" : "";
    }

    private static String heir(int number) {
        return "\"P" + number + "\": {" + base(true, 0) + "}";
    }

    @Test
    void damagedFilesCompileOrAreRefused() throws Exception {
        new PrefabFuzzer(dungeon.folder()).runSeeded(1000);
    }

    @Test
    void aMissingFolderIsNamed() {
        dungeon = new Dungeon(dungeon.folder().resolve("nowhere"));
        expect("There is no folder of prefabs", "nowhere");

        assertOnlyExpected("");
    }
}
