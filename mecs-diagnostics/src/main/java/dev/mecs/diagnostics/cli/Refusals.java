package dev.mecs.diagnostics.cli;

import dev.mecs.runtime.MigrationException;
import java.io.IOException;
import java.util.regex.Pattern;

/** The runtime refuses a game that lacks a resource, is stale or does not fit. None of that is a bug of ours. */
final class Refusals {
    private static final Pattern MISSING_RESOURCE = Pattern.compile("Call (resource\\(.*?\\)) on the builder.*");

    private Refusals() {}

    interface Work<T> {
        T run() throws IOException;
    }

    /** Does the work, and turns a refusal into a {@link CommandFailure}. */
    static <T> T explained(Work<T> work) throws IOException {
        try {
            return work.run();
        } catch (MigrationException misfit) {
            throw new CommandFailure(
                    "The recording does not fit this game: " + String.join("; ", misfit.causes())
                            + ". Give it the code and resources that it was made with. To accept a loss of"
                            + " data, replay it with --allow-loss, and for another resource with"
                            + " --allow-resource-change.",
                    misfit);
        } catch (IllegalStateException | IllegalArgumentException refusal) {
            throw new CommandFailure(forTheCommandLine(String.valueOf(refusal.getMessage())), refusal);
        }
    }

    /** The runtime's advice is for code that holds the builder, which here only the game's own method can. */
    private static String forTheCommandLine(String refusal) {
        return MISSING_RESOURCE
                .matcher(refusal)
                .replaceFirst("Write a static method that returns the game's Simulation.Builder after $1, and name"
                        + " it with --game CLASS::METHOD.");
    }
}
