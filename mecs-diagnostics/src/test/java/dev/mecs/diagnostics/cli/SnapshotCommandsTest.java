package dev.mecs.diagnostics.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.json.Example;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.SnapshotEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on snapshots. Those that need a compiled game are tested with the samples. */
class SnapshotCommandsTest {
    private static final Run QUIET = new Run(0, "", "");

    @TempDir
    Path folder;

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    private String save(String name, String... changes) throws IOException {
        Example.load(folder, Example.edited(changes)).writeTo(folder.resolve(name));
        return file(name);
    }

    private static void assertFails(Run run, int status, String cause) {
        assertThat(run.err()).matches("error: .*\n");
        assertThat(run.err()).contains(cause);
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void dumpAndLoadGiveTheSameBytes() throws IOException {
        assertThat(Run.of("dump", save("a"), "-o", file("a.json"))).isEqualTo(QUIET);
        assertThat(Run.of("load", file("a.json"), "-o", file("b"))).isEqualTo(QUIET);

        assertThat(Files.readString(folder.resolve("a.json"))).isEqualTo(Example.text());
        assertThat(Files.mismatch(folder.resolve("a"), folder.resolve("b"))).isEqualTo(-1);
    }

    @Test
    void theSeatsOfAServersSaveOutlastDumpAndLoad() throws IOException {
        SnapshotEditor room = SnapshotEditor.of(Snapshot.read(Path.of(save("plain"))));
        room.seats(new byte[] {1, -2, 3});
        room.toSnapshot().writeTo(folder.resolve("a"));
        assertThat(Run.of("dump", file("a"), "-o", file("a.json"))).isEqualTo(QUIET);
        assertThat(Run.of("load", file("a.json"), "-o", file("b"))).isEqualTo(QUIET);

        assertThat(SnapshotEditor.of(Snapshot.read(folder.resolve("b"))).seats())
                .isEqualTo(new byte[] {1, -2, 3});
        assertThat(Run.of("diff", file("plain"), file("b")).out()).contains("seats");
    }

    @Test
    void aProjectThatCannotBeWrittenWholeLeavesNoFile() throws IOException {
        Files.createFile(folder.resolve("src"));
        assertFails(Run.of("new", folder.toString()), 1, "src");
        assertThat(folder.toFile().list()).asList().containsExactly("src");
    }

    @Test
    void theStandardOutputGetsAscii() throws IOException {
        assertThat(Run.of("dump", save("a"))).isEqualTo(new Run(0, Example.edited("é", "\\u00e9"), ""));
    }

    @Test
    void aMistakeLeavesTheOldSnapshot() throws IOException {
        byte[] old = Files.readAllBytes(Path.of(save("a")));
        Path json = Files.writeString(folder.resolve("a.json"), Example.edited("\"y\"", "\"\\u001b[2J\""));

        assertFails(
                Run.of("load", json.toString(), "-o", file("a")),
                1,
                json + ": line 15, column 30: There is no field \"\\u001b[2J\".");
        assertThat(Files.readAllBytes(folder.resolve("a"))).isEqualTo(old);
    }

    @Test
    void mixedUpArgumentsLoseNothing() throws IOException {
        String json =
                Files.writeString(folder.resolve("a.json"), Example.text()).toString();
        String snapshot = save("a");

        assertFails(Run.of("dump", snapshot, "-o", snapshot), 1, "was left as it is");
        assertFails(Run.of("dump", json, "-o", json), 1, "is not a MECS snapshot");
        assertFails(Run.of("load", snapshot, "-o", json), 1, "is not JSON");
        assertFails(Run.of("load", json, "-o", json), 1, "is the JSON itself");
        assertThat(Files.readString(Path.of(json))).isEqualTo(Example.text());
        assertThat(Snapshot.read(Path.of(snapshot)).tickNumber()).isEqualTo(40);
    }

    @Test
    void aFileThatCannotBeUsedIsOneLine() throws IOException {
        String snapshot = save("a");
        Files.write(folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(Path.of(snapshot)), 100));
        Files.createFile(folder.resolve("empty"));

        assertFails(Run.of("dump", file("cut")), 1, "cut short");
        assertFails(Run.of("dump", file("empty")), 1, "is empty");
        assertFails(Run.of("dump", snapshot, "--tick", "3"), 1, "has only tick 40");
        assertFails(Run.of("dump", snapshot, "-o", file("no/a.json")), 1, "folder does not exist");
        assertFails(Run.of("load", file("missing"), "-o", snapshot), 1, "missing: No such file");
        assertFails(Run.of("load", folder.toString(), "-o", snapshot), 1, "is not JSON");
        assertFails(Run.of("diff", snapshot, file("missing")), 2, "missing");
        assertFails(Run.of("diff", file("cut"), snapshot), 2, "cut short");
        assertFails(Run.of("diff", snapshot, snapshot, "--limit", "0"), 2, "at least 1");
        assertFails(Run.of("replay", snapshot), 2, "is a snapshot, not a recording");
    }

    @Test
    void equalSnapshotsPrintNothing() throws IOException {
        assertThat(Run.of("diff", save("a"), save("b"))).isEqualTo(QUIET);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.5             | 2                | Entity[2v3] Position.x: 1.5 vs 2.0 (written by Game.move)
            -0.0            | 0                | Entity[2v3] Position.y: -0.0 vs 0.0 (written by Game.move)
            "q"             | "\\u009b"        | Entity[1v1] Scalars.letter: q vs \\u009b
            "q"             | "\\n"            | Entity[1v1] Scalars.letter: q vs \\u000a
            "tick": 40      | "tick": 41       | tick: 40 vs 41
            "-9223372036854775808" | 7         | seed: -9223372036854775808 vs 7
            "cave"          | "tower"          | fingerprints: {demo.Level=cave} vs {demo.Level=tower}
            "player": 2,    | ''               | pending[6]: input Push{force=2} (player 2) vs input Push{force=2}
            "4v2",          | ''               | free[0]: Entity[4v2] vs Entity[3v7]
            ["demo.ui.Frozen"] | ["Bag"]       | tables[1]: [demo.ui.Frozen] vs [demo.Bag]
            "indexLimit": 8 | "indexLimit": 9  | indexLimit: 8 vs 9
            """)
    void allThatDecidesTheFutureIsCompared(String before, String after, String line) throws IOException {
        assertThat(Run.of("diff", save("a"), save("b", before, after))).isEqualTo(new Run(1, line + "\n", ""));
    }

    @Test
    void theOrderOfRowsIsCompared() throws IOException {
        String entities = "\"entities\": [";
        String a = save("a", entities, entities + "{\"@id\": \"5v1\"}, {\"@id\": \"7v1\"},");
        String b = save("b", entities, entities + "{\"@id\": \"7v1\"}, {\"@id\": \"5v1\"},");

        assertThat(Run.of("diff", a, b)).isEqualTo(new Run(1, "entities[3]: Entity[5v1] vs Entity[7v1]\n", ""));
    }

    @Test
    void aCutListSaysSo() throws IOException {
        String a = save("a");
        String b = save("b", "1.5", "2", "-0.0", "3");

        assertThat(Run.of("diff", a, b, "--limit", "1").out()).matches(".*Position.x.*\nThere are more than 1 .*\n");
        assertThat(Run.of("diff", a, b, "--limit", "2").out()).matches(".*Position.x.*\n.*Position.y.*\n");
    }
}
