package dev.mecs.diagnostics.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.mecs.diagnostics.json.Example;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The packaged {@code mecs.jar}, in a JVM of its own. */
class MecsJarIT {
    @TempDir
    Path folder;

    private List<String> launcher = List.of();

    private Run run(String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(launcher);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Path.of("target/mecs.jar").toAbsolutePath().toString()));
        command.addAll(List.of(args));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder java = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // The JVM announces these on stderr.
        java.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        int status = java.start().waitFor();
        return new Run(
                status,
                Files.readString(out).replace("\r\n", "\n"),
                Files.readString(err).replace("\r\n", "\n"));
    }

    @Test
    void explainsACodeFromAnyFolder() throws Exception {
        assertThat(run("explain", "MECS001")).isEqualTo(new Run(0, ExplainCommandTest.page("MECS001"), ""));
    }

    @Test
    void aFailureReachesTheShell() throws Exception {
        assertThat(run("explain", "999"))
                .isEqualTo(new Run(1, "", "error: There is no code '999'. Run mecs explain to list the codes.\n"));
    }

    @Test
    void bringsSqliteAlong() throws Exception {
        assertThat(run("assets", "init", "game.db").err()).isEmpty();
        assertThat(Files.readString(folder.resolve("game.db"), StandardCharsets.ISO_8859_1))
                .startsWith("SQLite format 3");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no ulimit to limit a file's size.")
    void aDumpOntoAFullDiskLeavesTheOldFile() throws Exception {
        Example.load(folder, Example.text()).writeTo(folder.resolve("save"));
        Path old =
                Files.writeString(Files.createDirectory(folder.resolve("dumps")).resolve("save.json"), "old");
        launcher = List.of("sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh");

        assertThat(run("dump", "save", "-o", "dumps/save.json").err()).contains("is as it was");
        assertThat(Files.readString(old)).isEqualTo("old");
        assertThat(old.getParent().toFile().list()).hasLength(1);
    }

    @Test
    void knowsItsVersion() throws Exception {
        assertThat(run("--version").out()).matches("MECS \\d+\\.\\d+\\.\\d+.*\n");
    }
}
