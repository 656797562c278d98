package dev.mecs.processor.dev;

import dev.mecs.processor.dev.classes.ClassSet;
import dev.mecs.processor.dev.classes.Instruction;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/**
 * The JVM that runs the game. It is apart from the compiler's, so that compiling disturbs neither its heap nor its
 * debugger, and so that a fresh start has fresh native libraries and a warm compiler.
 */
final class GameProcess {
    // By name, since this process need not load the runtime.
    private static final String LAUNCHER = "dev.mecs.processor.dev.game.GameLauncher";
    private static final long EXIT_SECONDS = 5;

    private final Process process;
    private final DataOutputStream instructions;
    private ClassSet sent = ClassSet.EMPTY;

    GameProcess(DevOptions options, ClassSet classes) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options.jvmOptions());
        command.addAll(List.of(LAUNCHER, options.mainClass()));
        command.addAll(options.arguments());
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO().redirectInput(ProcessBuilder.Redirect.PIPE);
        builder.environment().put("CLASSPATH", options.classPathWith(options.resources()));
        process = builder.start();
        instructions = new DataOutputStream(process.getOutputStream());
        sendClasses(classes, "");
    }

    /** {@code files} names the changed files that are no code. */
    void sendClasses(ClassSet classes, String files) {
        send(new Instruction(Instruction.Kind.CLASSES, files, classes.changesSince(sent)));
        sent = classes;
    }

    void send(Instruction instruction) {
        try {
            instruction.writeTo(instructions);
        } catch (IOException ended) {
            // The watcher finds its exit code next.
        }
    }

    OptionalInt exitCode() {
        return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
    }

    /** Asks it to exit, and ends it by force if it does not. */
    void stop() {
        process.destroy();
        try {
            if (!process.waitFor(EXIT_SECONDS, TimeUnit.SECONDS)) {
                process.destroyForcibly().waitFor();
            }
        } catch (InterruptedException e) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
        }
    }
}
