package dev.mecs.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.assets.AssetTables;
import dev.mecs.testing.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The SQL in the docs does what its page says. */
class AssetPagesTest {
    private static final String GAME =
            "package demo; import dev.mecs.runtime.*; @dev.mecs.annotations.EcsGame class Game { %s }";

    @TempDir
    Path folder;

    @Test
    void theFirstRowsAskForTheirMethodAndAcceptIt() throws IOException {
        String rows = blocks("builds.md", "sql").get(0);
        List<String> error = blocks("builds.md", "text").get(0).lines().toList();

        assertThat(errors(rows, "")).isEqualTo(error);
        assertThat(errors(rows, error.get(error.size() - 1))).isEmpty();
    }

    @Test
    void thePrefabRowsMakeAnEnum() throws IOException {
        List<String> rows = blocks("builds.md", "sql");
        List<String> error = blocks("builds.md", "text").get(0).lines().toList();

        assertThat(errors(
                        rows.get(0) + rows.get(1),
                        error.get(error.size() - 1) + " static Prefab dart() { return Traps.WARDED_DART; }"))
                .isEmpty();
    }

    @Test
    void theMalformedRowFailsAndItsFixDoesNot() throws IOException {
        List<String> scripts = blocks("MECS013.md", "sql");

        assertThat(errors(scripts.get(0), ""))
                .isEqualTo(blocks("MECS013.md", "text").get(0).lines().toList());
        assertThat(errors(scripts.get(1), "")).isEmpty();
    }

    @Test
    void everyTableIsListedWithItsColumns() throws IOException {
        String page = Files.readString(Page.ROOT.resolve("docs/builds.md"));
        List<MatchResult> tables = Pattern.compile("(?s)CREATE TABLE (\\w+) \\((.*?)\n\\);")
                .matcher(AssetTables.script(""))
                .results()
                .toList();

        assertThat(tables).isNotEmpty();
        for (MatchResult table : tables) {
            String columns = Pattern.compile("(?m)^  (\\w+) ")
                    .matcher(table.group(2))
                    .results()
                    .map(column -> "`" + column.group(1) + "`")
                    .collect(Collectors.joining(", "));
            assertThat(page).containsMatch("`" + table.group(1) + "` \\|.*\\| " + columns + " \\|");
        }
    }

    private List<String> errors(String rows, String members) throws IOException {
        Path file = Files.writeString(folder.resolve("assets.sql"), AssetTables.script("demo") + rows);
        return Build.javac()
                .withOptions("-Amecs.assets=" + file)
                .compile(Build.source(GAME.formatted(members)))
                .errors()
                .stream()
                .flatMap(error -> error.getMessage(Locale.ROOT).lines().map(String::strip))
                .toList();
    }

    private static List<String> blocks(String name, String language) throws IOException {
        return Page.all().stream()
                .filter(page -> page.path().endsWith(name))
                .flatMap(page -> page.blocks().stream())
                .filter(block -> block.info().equals(language))
                .map(Page.Block::text)
                .toList();
    }
}
