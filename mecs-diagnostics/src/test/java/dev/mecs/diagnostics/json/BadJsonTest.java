package dev.mecs.diagnostics.json;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.mecs.diagnostics.text.InvalidJsonException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadJsonTest {
    @TempDir
    Path folder;

    private String refusal(byte[] contents) throws IOException {
        Path file = Files.write(folder.resolve("bad.json"), contents);
        return assertThrows(InvalidJsonException.class, () -> SnapshotJson.read(file))
                .getMessage();
    }

    private String refusal(String json) throws IOException {
        return refusal(json.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "mecs-snapshot"    | "sarif"               |  2 | Expected the format "mecs-snapshot", but found "sarif".
            "version": 1       | "new": 1, "version": 2 | 3 | version 2 of the format, but this MECS reads version 1
            "tick"             | "tock"                |  4 | no key "tock" here. The keys are [format, version, tick,
            "seed"             | "tick"                |  5 | "tick" is given twice; the first is on line 4.
            40                 | -1                    |  4 | tick: The value must be from 0 to
            "cave"             | 7                     |  7 | Expected text in quotes, but found 7.
            "Arena"            | "Position"            | 10 | Position is a component, not a singleton.
            "Arena"            | "@id"                 | 10 | no type "@id"
            "entities": [      | "entities": [3,       | 12 | Expected an object in { }, but found 3.
            "2v3"              | "2"                   | 14 | @id: The value must be a handle such as "12v1", but is "2"
            "2v3"              | "2v4294967299"        | 14 | must be a handle
            "2v3"              | "2v0"                 | 14 | Entity[2v0] is no handle that an entity can have
            "2v3"              | null                  | 14 | is no handle that an entity can have
            "2v3"              | "200000000v1"         | 14 | index of 200000000 would leave
            "2v3"              | "0v2"                 | 18 | "0v1" is taken by the entity on line 14. Leave out "@id"
            "2v3",             | "2v3"                 | 15 | was expecting comma
            "Position"         | "Postion"             | 15 | no type "Postion". Its types are [ChildOf, Arena, Position
            "Position"         | "java.lang.Runtime"   | 15 | no type "java.lang.Runtime"
            "Position"         | "Frozen"              | 15 | Frozen is ambiguous
            "Position"         | "Push"                | 15 | Push is a message, not a component.
            "2v3",             | "2v3", "Position": {}, | 15 | "Position" is given twice; the first is on line 14.
            "2v3",             | "2v3", "demo.Position": {}, | 15 | "Position" is given twice; the first is on line 14.
            {"x": 1.5, "y": -0.0} | [1, 2]             | 15 | Expected the fields of Position in { }, but found a list.
            "y"                | "z"                   | 15 | no field "z". The fields are [x, y].
            "y"                | "x"                   | 15 | "x" is given twice
            1.5                | "1.5"                 | 15 | Position.x: The value must be a number that a float holds
            1.5                | 1e39                  | 15 | a float holds, but is 1e39.
            1.5                | null                  | 15 | a float holds, but is null.
            1.5                | NaN                   | 15 | Non-standard token
            1.5                | 1,5                   | 15 | Unexpected character
            "parent": "0v1"    | "parent": "0v2"       | 22 | Entity[1v1] is a child of Entity[0v2], which is not alive.
            "parent": "0v1"    | "parent": "1v1"       | 22 | Entity[1v1] is its own ancestor.
            café               | ééééééééééé           | 24 | Bag.label: The value must be text of at most 24 bytes
            café               | \\uD800               | 24 | Bag.label: The value must be text
            "GEM"              | "gem"                 | 24 | Bag.items[0].kind: The value must be one of [KEY, GEM]
            "count": -1        | "count": 1.5          | 24 | Bag.items[1].count: The value must be a whole number
            "count": -1        | "count": 1e999999999  | 24 | must be a whole number from -32768 to 32767
            "count": -1        | "count": 1e-999999999 | 24 | must be a whole number
            "count": -1        | "count": 1e9999999999 | 24 | must be a whole number
            "items": [         | "items": [{},         | 24 | a list of at most 2 elements, but is a list of 3.
            true               | 1                     | 25 | Scalars.flag: The value must be true or false, but is 1.
            -128               | -129                  | 25 | from -128 to 127, but is -129.
            "q"                | "qu"                  | 25 | one character
            "9007199254740993" | 9223372036854775808   | 25 | Scalars.big: The value must be a whole number
            "spawn"            | "birth"               | 33 | Expected one of [loopback, spawn,
            {"Arena": {"width": 50.0}} | {}            | 34 | must have one key
            "delay"            | "wait"                | 38 | no key "wait"
            "player": 2        | "player": 65          | 39 | A pending input cannot have player 65.
            "4v1"              | "40v1"                | 43 | never existed
            ["Position"]       | ["Arena"]             | 46 | Arena is a singleton, not a component.
            "3v7"              | "4v7"                 | 53 | "4v7" is free already, on line 52.
            "3v7"              | null                  | 53 | Expected a handle
            "indexLimit": 8    | "indexLimit": 2000000000 | 55 | would leave more than
            "game": "demo.Game", | ''                  | 56 | The key "game" is missing.
            "bea4deaa-         | "                     | 59 | Expected a UUID
            "type": "float"    | "type": "real"        | 60 | Expected one of [boolean, byte,
            "name": "y"        | "name": "x"           | 61 | The field x is listed twice.
            "string": 24       | "string": 24, "of": 1 | 62 | no key "of"
            "string": 24       | "string": 60000       | 56 | label
            "demo.Bag", "system" | "demo.Position", "system" | 70 | has a writer already
            """)
    void aMistakeIsNamedWithItsLine(String before, String after, int line, String cause) throws IOException {
        String json = Example.edited(before, after);
        String message = refusal(json);

        assertThat(message).startsWith("line " + line + ", column ");
        assertThat(message).contains(cause);
        assertThat(message).doesNotContain("`");
        assertThat(refusal("\uFEFF" + json.replace("\n", "\r\n"))).isEqualTo(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                        | The file is empty.
            []                                        | line 1, column 1: Expected an object
            {"name": "x"}                             | This is not the JSON of a MECS snapshot
            {"format": "mecs-snapshot"}               | The key "version" is missing.
            {"format": "mecs-snapshot", "version": 1} | The key "schema" is missing.
            {} {}                                     | line 1, column 4: There is more after
            """)
    void otherJsonIsRefused(String json, String cause) throws IOException {
        assertThat(refusal(json)).startsWith(cause);
    }

    @Test
    void aFileThatIsCutAnywhereIsRefused() throws IOException {
        byte[] whole = Example.text().strip().getBytes(StandardCharsets.UTF_8);
        for (int length = 1; length < whole.length; length += 7) {
            assertThat(refusal(Arrays.copyOf(whole, length))).matches("line \\d+, column \\d+: [^`]+");
        }
    }

    @Test
    void aDamagedFileLoadsOrIsRefusedButNeverCrashes() throws IOException {
        Random random = new Random(8);
        int refused = 0;
        for (int i = 0; i < 600; i++) {
            byte[] damaged = Example.text().getBytes(StandardCharsets.UTF_8);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(i % 2 == 0 ? 128 : 256);
            try {
                SnapshotJson.read(Files.write(folder.resolve("damaged.json"), damaged));
            } catch (InvalidJsonException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(300);
    }

    @Test
    void otherEncodingsAndEndlessNestingAreRefused() throws IOException {
        assertThat(refusal(Example.text().getBytes(StandardCharsets.ISO_8859_1)))
                .containsMatch("^line 24, .*UTF-8");
        assertThat(refusal(new byte[] {0, 0, 0, '{', 127, 127, 127, 127}))
                .startsWith("line 1, column 1: This is not text");
        assertThat(refusal(Example.edited("1.5", "[".repeat(100_000)))).containsMatch("^line 15, .*nesting depth");
    }
}
