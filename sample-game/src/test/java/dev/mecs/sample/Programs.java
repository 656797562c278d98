package dev.mecs.sample;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Starts the outside programs and the jar that a test needs, and ends them afterwards. */
final class Programs implements AfterEachCallback {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final String JAR =
            Path.of("target", "sample-game.jar").toAbsolutePath().toString();

    /** Far beyond any wait on a working machine. It only turns a hang into a failure. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Deque<Process> started = new ArrayDeque<>();
    private final Map<String, String> environment = new HashMap<>();

    /** A running sample, whose output goes to two files. */
    record Sample(Process process, Path out, Path err) {
        Result result() throws Exception {
            awaitExit(process);
            return Result.read(process.exitValue(), out, err);
        }
    }

    /** Skips the test unless all are on the path, or fails it if MECS_REQUIRE_TOOLS is 1. */
    static void require(String... programs) {
        for (String program : programs) {
            if (Stream.of(System.getenv("PATH").split(File.pathSeparator))
                    .noneMatch(folder -> new File(folder, program).canExecute())) {
                String reason = program + " is not installed. See CONTRIBUTING.md.";
                assertWithMessage(reason)
                        .that(System.getenv("MECS_REQUIRE_TOOLS"))
                        .isNotEqualTo("1");
                System.err.println("Skipping a test: " + reason);
                abort(reason);
            }
        }
    }

    /** Looks again and again until what it sees will do, and gives that. */
    static <T> T await(String what, Callable<T> look, Predicate<T> wanted) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (T seen = look.call(); ; seen = look.call()) {
            if (wanted.test(seen)) return seen;
            assertWithMessage("Waited for %s, but saw:\n%s", what, seen)
                    .that(Instant.now())
                    .isLessThan(deadline);
            Thread.sleep(50);
        }
    }

    void setEnvironment(String name, String value) {
        environment.put(name, value);
    }

    /** Nothing that it starts sees the desktop or the terminal of whoever runs the tests. */
    Process start(ProcessBuilder builder) throws IOException {
        builder.environment()
                .keySet()
                .removeAll(List.of(
                        "DISPLAY",
                        "WAYLAND_DISPLAY",
                        "TMUX",
                        "JAVA_TOOL_OPTIONS",
                        "JDK_JAVA_OPTIONS",
                        "_JAVA_OPTIONS"));
        builder.environment().putAll(environment);
        started.push(builder.start());
        return started.peek();
    }

    /** Runs a program that must succeed, and gives its output. */
    String run(List<String> command) throws Exception {
        Process process = start(new ProcessBuilder(command).redirectErrorStream(true));
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        awaitExit(process);
        assertWithMessage("%s: %s", command, output).that(process.exitValue()).isEqualTo(0);
        return output;
    }

    /** Starts the jar in a folder, with these words as its arguments. */
    Sample sample(Path folder, String arguments) throws IOException {
        return jar(folder, Path.of(JAR), arguments);
    }

    /** Likewise for any jar. The last arguments may have spaces. */
    Sample jar(Path folder, Path jar, String arguments, String... last) throws IOException {
        Path out = Files.createTempFile(folder, "out", null);
        Path err = Files.createTempFile(folder, "err", null);
        ProcessBuilder builder = new ProcessBuilder(
                JAVA, "-XX:TieredStopAtLevel=1", "-jar", jar.toAbsolutePath().toString());
        builder.command().addAll(List.of(arguments.split(" ")));
        builder.command().addAll(List.of(last));
        return new Sample(
                start(builder.directory(folder.toFile())
                        .redirectOutput(out.toFile())
                        .redirectError(err.toFile())),
                out,
                err);
    }

    private static void awaitExit(Process process) throws InterruptedException {
        assertWithMessage("the program has ended")
                .that(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .isTrue();
    }

    @Override
    public void afterEach(ExtensionContext context) throws InterruptedException {
        for (Process process : started) {
            process.destroy();
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) process.destroyForcibly();
        }
    }
}
