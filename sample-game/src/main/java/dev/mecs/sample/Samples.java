package dev.mecs.sample;

import dev.mecs.diagnostics.text.Terminal;
import dev.mecs.sample.arena.ArenaCommand;
import dev.mecs.sample.bounce.BounceCommand;
import dev.mecs.sample.cli.SessionException;
import dev.mecs.sample.platformer.PlatformerCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code sample-game.jar}. */
@Command(
        name = "sample-game",
        description = "Runs a MECS sample.",
        subcommands = {
            ArenaCommand.class,
            BounceCommand.class,
            PlatformerCommand.class,
            ServerCommand.class,
            SoakCommand.class
        })
public final class Samples {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    private Samples() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Samples())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(Samples::execute)
                .setParameterExceptionHandler(Samples::handleUsageError)
                .setExecutionExceptionHandler(Samples::handleFailure);
    }

    private static int execute(ParseResult parsed) {
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (OutOfMemoryError full) {
            return outOfMemory(parsed.commandSpec().commandLine());
        }
    }

    private static int outOfMemory(CommandLine command) {
        Terminal.printError("Out of memory. Give Java more, as in java -Xmx8g -jar sample-game.jar.", command.getErr());
        return CommandLine.ExitCode.SOFTWARE;
    }

    /** Prints a usage error as one line. By default picocli would follow it with the whole help text. */
    private static int handleUsageError(ParameterException problem, String[] args) {
        CommandLine command = problem.getCommandLine();
        String samples = String.join(", ", command.getSubcommands().keySet());
        String hint = samples.isEmpty() ? "" : ". Commands: " + samples + ".";
        Terminal.printError(problem.getMessage() + hint, command.getErr());
        return CommandLine.ExitCode.USAGE;
    }

    /** Prints an expected failure as one line. Anything else is a bug, and keeps its stack trace. */
    private static int handleFailure(Exception problem, CommandLine command, ParseResult parsed) throws Exception {
        for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) return outOfMemory(command);
        }
        if (!(problem instanceof SessionException)) throw problem;
        Terminal.printError(String.valueOf(problem.getMessage()), command.getErr());
        return CommandLine.ExitCode.SOFTWARE;
    }
}
