package dev.mecs.diagnostics.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;

class MecsTest {
    @Command(name = "try")
    record Attempt(Callable<?> body) implements Callable<Object> {
        @Override
        public Object call() throws Exception {
            return body.call();
        }
    }

    private static Run attempt(Callable<?> body) {
        return Run.of(Mecs.commandLine().addSubcommand(new Attempt(body)), "try");
    }

    @Test
    void anExpectedFailureIsOneHarmlessLine() {
        Run run = attempt(() -> {
            throw new CommandFailure("No table\r\n  '\033[2J'.");
        });
        assertThat(run).isEqualTo(new Run(1, "", "error: No table '\\u001b[2J'.\n"));
    }

    @Test
    void aMissingFileIsNamedWithTheCause(@TempDir Path folder) {
        Path file = folder.resolve("save.bin");
        Run expected = new Run(1, "", "error: " + file + ": No such file or folder\n");
        assertThat(attempt(() -> Files.readAllBytes(file))).isEqualTo(expected);
        assertThat(attempt(() -> {
                    throw new UncheckedIOException(new NoSuchFileException(file.toString()));
                }))
                .isEqualTo(expected);
    }

    @Test
    void aBugKeepsItsStackTrace() {
        Run run = attempt(() -> List.of().get(0));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("\tat ");
    }

    @Test
    void aMissingOrUnknownCommandListsTheCommands() {
        for (Run run : List.of(Run.of(), Run.of("explian"))) {
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).matches("error: .*\\. Commands: .*explain.*\n");
        }
    }

    @Test
    void aWrongOptionPointsToTheHelp() {
        assertThat(Run.of("explain", "--all"))
                .isEqualTo(new Run(2, "", "error: Unknown option: '--all'. See mecs explain --help.\n"));
        assertThat(Run.of("explain", "--help").out()).contains("mecs explain [-h] [CODE]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MECS999", "0", "MECS", "", "99999999999999999999", "../MECS001", "@pom.xml"})
    void anUnknownCodeIsRefused(String code) {
        assertThat(Run.of("explain", code))
                .isEqualTo(new Run(
                        1, "", "error: There is no code '" + code + "'. Run mecs explain to list the codes.\n"));
    }
}
