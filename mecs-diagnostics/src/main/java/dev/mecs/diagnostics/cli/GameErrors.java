package dev.mecs.diagnostics.cli;

import dev.mecs.runtime.MigrationException;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Turns the runtime's exceptions about a user's game into one-line {@link CommandFailure}s. A missing resource, stale
 * generated code or a mismatched recording is no bug in MECS, so it gets no stack trace.
 */
final class GameErrors {
    private static final Pattern MISSING_RESOURCE = Pattern.compile("Call (resource\\(.*?\\)) on the builder.*");

    private GameErrors() {}

    interface Work<T> {
        T run() throws IOException;
    }

    /** Runs the work, and rethrows any such exception as a {@link CommandFailure}. */
    static <T> T translate(Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (MigrationException mismatch) {
            throw new CommandFailure(
                    "The recording does not fit this game: " + String.join("; ", mismatch.causes())
                            + ". Give it the code and resources that it was made with. To accept a loss of"
                            + " data, replay it with --allow-loss, and for another resource with"
                            + " --allow-resource-change.",
                    mismatch);
        } catch (IllegalStateException | IllegalArgumentException error) {
            throw new CommandFailure(forTheCommandLine(String.valueOf(error.getMessage())), error);
        }
    }

    /** Rewords the advice to call the builder, which on the command line takes a static method in the game. */
    private static String forTheCommandLine(String error) {
        return MISSING_RESOURCE
                .matcher(error)
                .replaceFirst("Write a static method that returns the game's Simulation.Builder after $1, and name"
                        + " it with --game CLASS::METHOD.");
    }
}
