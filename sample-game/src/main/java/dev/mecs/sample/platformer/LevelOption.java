package dev.mecs.sample.platformer;

import dev.mecs.sample.platformer.level.LevelException;
import dev.mecs.sample.platformer.level.Levels;
import dev.mecs.sample.platformer.sim.TileMap;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command-line option that chooses the level. A server and its clients must use the same one. */
public final class LevelOption {
    static final String LEGEND =
            "S start, X exit, # rock, . air, ^ spikes, e enemy, o coin, h heart, L lamp (a checkpoint),"
                    + " = platform, with - or | for its track.";

    @Option(
            names = "--level",
            paramLabel = "FILE",
            description = {"A text file with a line for each row of tiles (default: the built-in cave).", LEGEND})
    @Nullable
    Path file;

    /** The option as a client must repeat it, after a space, or nothing for the built-in level. */
    public String forClients() {
        if (file == null) return "";
        // Double quotes work in every shell.
        return " --level " + (file.toString().matches("[\\w./-]+") ? file : "\"" + file + "\"");
    }

    public TileMap load(CommandLine command) {
        try {
            return file == null ? Levels.cave() : Levels.load(file);
        } catch (LevelException e) {
            throw new ParameterException(command, e.getMessage(), e);
        }
    }
}
