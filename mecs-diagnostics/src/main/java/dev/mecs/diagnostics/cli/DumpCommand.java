package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.json.SnapshotJson;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.snapshot.AtomicFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mecs dump} command, which writes a snapshot or one tick of a recording as JSON. */
@Command(
        name = "dump",
        description = "Writes a snapshot, or a recording's state after a tick, as JSON.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DumpCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A snapshot, or with --game a recording.")
    Path file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "JSON",
            description = "The file to write (default: the standard output).")
    @Nullable
    Path output;

    @Option(names = "--tick", paramLabel = "N", description = "Which tick of a recording (default: its last).")
    @Nullable
    Long tick;

    @Mixin
    ReplayOptions replayOptions = new ReplayOptions();

    @Override
    public Integer call() throws IOException {
        if (output != null && FileKind.of(output) != FileKind.OTHER) {
            throw new CommandFailure(output + " is a snapshot or a recording, and was left as it is.");
        }
        Snapshot snapshot = FileKind.of(file) == FileKind.RECORDING ? stateOfRecording() : saved();
        if (output == null) {
            PrintWriter out = spec.commandLine().getOut();
            // The encoding of the standard output is unknown, so only ASCII is written to it.
            SnapshotJson.write(snapshot, out, true);
            if (out.checkError() || System.out.checkError()) {
                throw new CommandFailure("The standard output was closed or is full, so the JSON is incomplete.");
            }
        } else if (Files.exists(output) && !Files.isRegularFile(output)) {
            // A pipe or a device cannot be replaced atomically, and has no old contents to protect.
            try (OutputStream out = Files.newOutputStream(output)) {
                write(snapshot, out);
            }
        } else {
            AtomicFile.write(output, out -> write(snapshot, out));
        }
        return 0;
    }

    private static void write(Snapshot snapshot, OutputStream file) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(file, StandardCharsets.UTF_8.newEncoder()));
        SnapshotJson.write(snapshot, out, false);
        out.flush();
    }

    private Snapshot saved() throws IOException {
        Snapshot snapshot = Snapshot.read(file);
        if (tick != null && tick != snapshot.tickNumber()) {
            throw new CommandFailure(file + " is a snapshot, which has only tick " + snapshot.tickNumber() + ".");
        }
        return snapshot;
    }

    private Snapshot stateOfRecording() throws IOException {
        try (Replay replay = replayOptions.open(file)) {
            return GameErrors.translate(() -> {
                replay.seek(tick == null ? replay.lastTick() : tick);
                Snapshot snapshot = replay.simulation().snapshot();
                if (replay.check().isPresent()) {
                    spec.commandLine()
                            .getErr()
                            .println("warning: This code reached another state than the recorded one. Run mecs replay"
                                    + " to see where they part.");
                }
                return snapshot;
            });
        } catch (TickException failure) {
            throw new CommandFailure(failure.getMessage() + ". Run mecs replay for its stack trace.", failure);
        }
    }
}
