package dev.mecs.assets;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.testing.Build;
import dev.mecs.testing.DatabaseEditor;
import dev.mecs.testing.Sarif;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the SARIF report places an error in an asset database. */
class ReportedRowsTest {
    private static final String MARK = "-- <-";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                """
        INSERT INTO mecs_components (name, singleton) VALUES
          ('Good', (0)), /* ( */
          ('Bad', 2), -- <-
          ('Fine', 1);
        INSERT INTO MECS_MESSAGES (rowid, name, input)
          VALUES (77, 'Worse', 'VALUES (') -- <-
          ON CONFLICT (rowid) DO NOTHING;
        INSERT INTO mecs_constants (enum, position, name) -- <-
          SELECT 'Kind', 1, 'class';
        INSERT INTO mecs_components (name) VALUES ('Huge'); -- <-
        INSERT INTO mecs_fields (owner, position, name, type, capacity) VALUES ('Huge', 1, 'text', 'String', 600);
        INSERT INTO mecs_prefabs (enum, position, name, definition) VALUES
          ('Things', 1, 'A', '{}'),
          ('Things', 2, 'B', '{ "Nothing": {} }'); -- <-
        """,
                "SELECT 1;\nINSERT INTO nowhere VALUES (1); -- <-",
                "SELECT 1;\nVACUUM; -- <-",
            })
    void inAScriptItIsOnTheLineOfTheRowOrStatement(String rows) throws IOException {
        List<String> lines = Garden.script(rows).lines().toList();
        Path script = Files.writeString(folder.resolve("garden.sql"), String.join("\r\n", lines));

        assertThat(places(script))
                .containsExactlyElementsIn(IntStream.range(0, lines.size())
                        .filter(line -> lines.get(line).endsWith(MARK))
                        .mapToObj(line -> "garden.sql:" + (line + 1))
                        .toList());
    }

    @Test
    void inADatabaseOrAMissingFileItIsOnTheFirstLine() throws Exception {
        Path database = folder.resolve("garden.db");
        assertThat(places(database)).containsExactly("garden.db:1");
        new DatabaseEditor(database, Garden.script("INSERT INTO mecs_components (name) VALUES ('a b')")).close();
        assertThat(places(database)).containsExactly("garden.db:1");
    }

    private List<String> places(Path assets) throws IOException {
        Build.javac()
                .withOptions("-Amecs.assets=" + assets, "-Amecs.report=" + folder)
                .compile(Garden.file("@EcsGame class Garden {}"));
        return Sarif.places(folder);
    }
}
