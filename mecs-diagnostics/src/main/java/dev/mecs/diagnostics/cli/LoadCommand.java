package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.json.SnapshotJson;
import dev.mecs.diagnostics.text.InvalidJsonException;
import dev.mecs.runtime.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code mecs load} command, which turns the JSON of {@code mecs dump} back into a snapshot. */
@Command(name = "load", description = "Turns the JSON of dump, edited or not, back into a snapshot.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LoadCommand implements Callable<Integer> {
    @Parameters(paramLabel = "JSON", description = "The file to read, or - for the standard input.")
    Path file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "SNAPSHOT",
            required = true,
            description = "The file to write. It is replaced only if the JSON has no mistake.")
    Path output;

    @Override
    public Integer call() throws IOException {
        boolean standardInput = file.toString().equals("-");
        if (!standardInput && Files.exists(output) && Files.isSameFile(file, output)) {
            throw new CommandFailure(output + " is the JSON itself. Give the snapshot another name.");
        }
        if (FileKind.of(output) == FileKind.RECORDING) {
            throw new CommandFailure(output + " is a recording, and was left as it is.");
        }
        try {
            (standardInput ? readOnce(System.in) : read()).writeTo(output);
        } catch (InvalidJsonException mistake) {
            throw new CommandFailure(
                    (standardInput ? "The standard input" : file) + ": " + mistake.getMessage(), mistake);
        }
        return 0;
    }

    private Snapshot read() throws IOException {
        if (Files.isDirectory(file) || FileKind.of(file) != FileKind.OTHER) {
            throw new CommandFailure(file + " is not JSON. Give what mecs dump wrote.");
        }
        if (Files.isRegularFile(file)) {
            return SnapshotJson.read(file);
        }
        try (InputStream pipe = Files.newInputStream(file)) {
            return readOnce(pipe);
        }
    }

    /** Copies a pipe to a temporary file, because the JSON is read in several passes. */
    private static Snapshot readOnce(InputStream pipe) throws IOException {
        Path copy = Files.createTempFile("mecs", ".json");
        copy.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(copy)) {
            pipe.transferTo(out);
        }
        return SnapshotJson.read(copy);
    }
}
