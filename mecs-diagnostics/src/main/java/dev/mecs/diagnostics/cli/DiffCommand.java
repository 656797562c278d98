package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.runtime.Desync;
import dev.mecs.runtime.Snapshot;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mecs diff} command, which compares two snapshots or two recordings. */
@Command(
        name = "diff",
        description = {
            "Lists where two snapshots differ, or finds where two recordings part.",
            "Exits with 0 if they agree, 1 if they differ, and 2 on trouble."
        },
        exitCodeOnExecutionException = Mecs.EXIT_ERROR,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DiffCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FIRST", description = "A snapshot or a recording.")
    Path first;

    @Parameters(index = "1", paramLabel = "SECOND", description = "Another of the same kind.")
    Path second;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "The most differences of snapshots to list (default: ${DEFAULT-VALUE}).")
    int limit = 50;

    @Mixin
    GameOptions game = new GameOptions();

    @Override
    public Integer call() throws IOException {
        if (limit < 1) {
            throw new ParameterException(spec.commandLine(), "--limit must be at least 1");
        }
        Set<FileKind> kinds = EnumSet.of(FileKind.of(first), FileKind.of(second));
        if (kinds.equals(Set.of(FileKind.SNAPSHOT, FileKind.RECORDING))) {
            throw new CommandFailure("One of " + first + " and " + second
                    + " is a snapshot and the other a recording. Give two of a kind.");
        }
        PrintWriter out = spec.commandLine().getOut();
        boolean differ = kinds.contains(FileKind.RECORDING) ? compareRecordings(out) : compareSnapshots(out);
        return differ ? Mecs.EXIT_DIFFERENT : 0;
    }

    private boolean compareRecordings(PrintWriter out) throws IOException {
        Optional<Desync> desync = GameErrors.translate(
                () -> game.isGiven() ? Desync.between(first, second, game.builder()) : Desync.between(first, second));
        // Unlike for snapshots, agreement is reported, because one recording may be longer than the other.
        desync.ifPresentOrElse(
                found -> Terminal.printLines(found, out),
                () -> out.println("The runs agree in every tick that both have."));
        return desync.isPresent();
    }

    private boolean compareSnapshots(PrintWriter out) throws IOException {
        int oneMore = (int) Math.min(Integer.MAX_VALUE, limit + 1L);
        List<String> lines = SnapshotDiff.between(Snapshot.read(first), Snapshot.read(second), oneMore);
        lines.stream().limit(limit).map(Terminal::sanitize).forEach(out::println);
        if (lines.size() > limit) {
            out.println("There are more than " + limit + " differences. Raise --limit to see them.");
        }
        return !lines.isEmpty();
    }
}
