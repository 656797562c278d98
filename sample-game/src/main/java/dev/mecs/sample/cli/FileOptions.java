package dev.mecs.sample.cli;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.MigrationException;
import dev.mecs.runtime.Replay;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.schema.Schema;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command-line options that save, load, record and replay a sample. */
final class FileOptions {
    private static final int MAX_CAUSES = 3;

    @Option(names = "--save", paramLabel = "FILE", description = "Saves the game when the run ends.")
    @Nullable
    Path save;

    @Option(names = "--load", paramLabel = "FILE", description = "Goes on from a saved game, with its seed.")
    @Nullable
    Path load;

    @Option(names = "--record", paramLabel = "FILE", description = "Records the run.")
    @Nullable
    Path record;

    @Option(names = "--replay", paramLabel = "FILE", description = "Plays a recording, and checks every tick.")
    @Nullable
    Path replay;

    boolean saves() {
        return save != null;
    }

    /** The file that the game's state comes from, unless it is a new game. */
    Optional<Path> source() {
        return Optional.ofNullable(replay != null ? replay : load);
    }

    /**
     * Starts the game as the options say.
     *
     * @throws ParameterException if they contradict each other
     * @throws SessionException if a file cannot be used
     */
    LocalSession open(CommandLine command, GameRegistry game, Simulation.Builder builder) {
        try {
            check(command);
            if (replay != null) {
                return replaying(Replay.open(replay, builder), command.getErr());
            }
            Snapshot saved = load == null ? null : read(load, game);
            Simulation sim = builder.build();
            try {
                if (saved != null) sim.restore(saved);
                return new LocalSession(sim, null, record == null ? null : sim.record(record), save);
            } catch (IOException | RuntimeException e) {
                sim.close();
                throw e;
            }
        } catch (IOException e) {
            throw new SessionException(e);
        } catch (MigrationException mismatch) {
            List<String> causes = mismatch.causes();
            throw new SessionException(source().orElseThrow() + " was made with another game or other options: "
                    + causes.stream().limit(MAX_CAUSES).collect(Collectors.joining("; "))
                    + (causes.size() > MAX_CAUSES ? "; and " + (causes.size() - MAX_CAUSES) + " more." : "."));
        }
    }

    private void check(CommandLine command) throws IOException {
        if (replay != null && (load != null || record != null)) {
            throw new ParameterException(command, "--replay cannot be combined with --load or --record.");
        }
        if (same(record, load) || same(record, save) || same(replay, save)) {
            throw new ParameterException(command, "A recording and a saved game cannot be the same file.");
        }
        // Checked now, since finding it out at the end would lose the whole run.
        if (save != null && !canBeSaved(save)) {
            throw new SessionException(save + " cannot be saved: name a file in a folder that you may write to.");
        }
    }

    private static boolean canBeSaved(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        return folder != null && Files.isDirectory(folder) && Files.isWritable(folder) && !Files.isDirectory(file);
    }

    private static boolean same(@Nullable Path one, @Nullable Path other) throws IOException {
        if (one == null || other == null) return false;
        if (Files.exists(one) && Files.exists(other)) return Files.isSameFile(one, other);
        return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    }

    private LocalSession replaying(Replay opened, PrintWriter err) {
        if (!opened.isComplete()) err.println("The recording was cut short after tick " + opened.lastTick() + ".");
        return new LocalSession(opened.simulation(), opened, null, save);
    }

    private static Snapshot read(Path file, GameRegistry game) throws IOException {
        Snapshot saved = Snapshot.read(file);
        String savedGame = Schema.of(saved).game();
        if (!savedGame.equals(game.name())) {
            throw new SessionException(file + " is a save of " + savedGame + ", not of " + game.name() + ".");
        }
        return saved;
    }
}
