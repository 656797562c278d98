package dev.mecs.diagnostics.inspector;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.mecs.harness.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The page's script is served as it is written, so its types and lint are checked here. */
class ScriptTest {
    private static final Path SETTINGS = Path.of("src/test/js").toAbsolutePath();
    private static final Path TOOLS = Path.of("target/js").toAbsolutePath();
    private static final Path SCRIPTS =
            Path.of("src/main/resources/dev/mecs/diagnostics/inspector").toAbsolutePath();

    private static String node;

    @BeforeAll
    static void install() throws Exception {
        node = Programs.require("the inspector's script", "node", "node.exe").toString();
        Path npm = Programs.require("the inspector's script", File.separatorChar == '/' ? "npm" : "npm.cmd");
        Files.createDirectories(TOOLS);
        for (String file : List.of("package.json", "package-lock.json")) {
            Files.copy(SETTINGS.resolve(file), TOOLS.resolve(file), StandardCopyOption.REPLACE_EXISTING);
        }
        run(npm.toString(), "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund");
    }

    private static String run(String... command) throws Exception {
        Process process = new ProcessBuilder(command)
                .directory(TOOLS.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertWithMessage(output).that(process.waitFor()).isEqualTo(0);
        return output;
    }

    private static List<String> scripts() throws IOException {
        try (Stream<Path> files = Files.list(SCRIPTS)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".js"))
                    .toList();
        }
    }

    @Test
    void everyScriptIsWellTyped() throws Exception {
        String checked = run(node, "node_modules/typescript/bin/tsc", "--listFiles", "--project", SETTINGS.toString());
        assertThat(checked.lines()
                        .map(line -> line.substring(line.lastIndexOf('/') + 1))
                        .toList())
                .containsAtLeastElementsIn(scripts());
    }

    @Test
    void everyScriptPassesTheLinter() throws Exception {
        String summary = run(
                node,
                "node_modules/oxlint/bin/oxlint",
                "--format=json",
                "--deny-warnings",
                "--config",
                SETTINGS.resolve("oxlint.json").toString(),
                SCRIPTS.toString());
        assertThat(summary).containsMatch("\"number_of_files\": *" + scripts().size() + ",");
    }
}
