package dev.mecs.diagnostics.cli;

import dev.mecs.diagnostics.text.FileErrors;
import dev.mecs.diagnostics.text.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/**
 * The entry point of {@code mecs.jar}. A command is a class in this package, named in {@code subcommands}. It prints
 * through its {@code CommandSpec}, and fails by throwing a {@link CommandFailure} or an {@link IOException}.
 */
@Command(
        name = "mecs",
        description = "Tools for MECS games.",
        versionProvider = Mecs.Version.class,
        subcommands = {
            NewCommand.class,
            ExplainCommand.class,
            AssetsCommand.class,
            DumpCommand.class,
            LoadCommand.class,
            DiffCommand.class,
            ReplayCommand.class,
            PlayCommand.class,
        })
public final class Mecs {
    // The exit codes of the commands that compare, which are those of diff(1).
    static final int EXIT_DIFFERENT = 1;
    static final int EXIT_ERROR = 2;

    private static final String OUT_OF_MEMORY = "Out of memory. Give Java more, as in java -Xmx8g -jar mecs.jar.";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Shows the version.")
    boolean version;

    private Mecs() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Mecs())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionStrategy(Mecs::execute)
                .setParameterExceptionHandler(Mecs::handleUsageError)
                .setExecutionExceptionHandler(Mecs::handleFailure);
    }

    /** Turns an {@link Error} into a failure. The JVM would exit with 1, which for some commands means "different". */
    private static int execute(ParseResult parsed) {
        List<CommandLine> commands = parsed.asCommandLineList();
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (OutOfMemoryError | LinkageError error) {
            String message = error instanceof OutOfMemoryError
                    ? OUT_OF_MEMORY
                    : "A class could not be loaded. Check --class-path, and the versions of Java and MECS: " + error;
            throw new CommandLine.ExecutionException(
                    commands.get(commands.size() - 1), message, new CommandFailure(message, error));
        }
    }

    private static int handleUsageError(ParameterException problem, String[] args) {
        CommandLine command = problem.getCommandLine();
        String hint = command.getSubcommands().isEmpty()
                ? "See " + command.getCommandSpec().qualifiedName() + " --help."
                : "Commands: " + String.join(", ", command.getSubcommands().keySet()) + ".";
        Terminal.printError(String.valueOf(problem.getMessage()).replaceFirst("\\.?$", ". ") + hint, command.getErr());
        return CommandLine.ExitCode.USAGE;
    }

    /** Anything unexpected is a bug, and keeps its stack trace. */
    private static int handleFailure(Exception problem, CommandLine command, ParseResult parsed) throws Exception {
        Throwable cause = problem instanceof UncheckedIOException ? problem.getCause() : problem;
        if (cause instanceof IOException error) {
            Terminal.printError(FileErrors.describe(error), command.getErr());
        } else if (cause instanceof CommandFailure) {
            Terminal.printError(String.valueOf(cause.getMessage()), command.getErr());
        } else if (problem.getCause() instanceof OutOfMemoryError) {
            Terminal.printError(OUT_OF_MEMORY, command.getErr());
        } else {
            throw problem;
        }
        return command.getCommandSpec().exitCodeOnExecutionException();
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"MECS " + number()};
        }

        static String number() {
            return Objects.requireNonNullElse(Mecs.class.getPackage().getImplementationVersion(), "(not packaged)");
        }
    }
}
