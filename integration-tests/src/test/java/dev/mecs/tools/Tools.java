package dev.mecs.tools;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds the programs that these tests drive, and runs them. */
final class Tools {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final Path JDK = Path.of(System.getProperty("java.home"));
    static final Path MECS_JAR = ROOT.resolve("mecs-diagnostics/target/mecs.jar");
    static final String VERSION = System.getProperty("mecs.version");

    /** How a program ended, and what it printed. */
    record Run(int status, String log) {
        String succeeded() {
            assertWithMessage("%s", log).that(status).isEqualTo(0);
            return log;
        }

        String failed() {
            assertWithMessage("%s", log).that(status).isNotEqualTo(0);
            return log;
        }
    }

    /** A program that is running. Closing this ends it. */
    record Started(Process process, Path logFile) implements AutoCloseable {
        String log() throws IOException {
            return Files.readString(logFile).replace("\r\n", "\n");
        }

        Run awaitEnd() throws IOException, InterruptedException {
            boolean ended = process.waitFor(5, TimeUnit.MINUTES);
            assertWithMessage("the end of the program that printed %s", log())
                    .that(ended)
                    .isTrue();
            return new Run(process.exitValue(), log());
        }

        /** Waits until it has printed something, and gives that. */
        MatchResult await(String regex) throws IOException, InterruptedException {
            return await(regex, this);
        }

        /** The same, for what another program makes it print. It is in vain once that one has ended. */
        MatchResult await(String regex, Started cause) throws IOException, InterruptedException {
            Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
            while (true) {
                boolean over = !cause.process.isAlive() || Instant.now().isAfter(deadline);
                Matcher printed = Pattern.compile(regex).matcher(log());
                if (printed.find()) return printed;
                assertWithMessage("%s was not printed. The program said: %s", regex, cause.log())
                        .that(over)
                        .isFalse();
                Thread.sleep(50);
            }
        }

        @Override
        public void close() throws IOException {
            if (process.isAlive()) process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroy();
            process.onExit()
                    .completeOnTimeout(process, 5, TimeUnit.SECONDS)
                    .join()
                    .destroyForcibly();
            Files.delete(logFile);
        }
    }

    private Tools() {}

    static Path jar(String module) {
        return ROOT.resolve(module + "/target/" + module + "-" + VERSION + ".jar");
    }

    static Path onPath(String program) {
        String name = File.separatorChar == '\\' ? program + ".bat" : program;
        return require(
                program + " on the PATH",
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name))
                        .filter(Files::isExecutable)
                        .findFirst());
    }

    static Path jdk25() {
        return require(
                "JAVA25_HOME", Optional.ofNullable(System.getenv("JAVA25_HOME")).map(Path::of));
    }

    private static Path require(String what, Optional<Path> found) {
        if (found.isEmpty()) {
            assertWithMessage("%s is missing", what)
                    .that(System.getenv("MECS_REQUIRE_TOOLS"))
                    .isNotEqualTo("1");
            System.err.println("Skipped: this test needs " + what + ".");
            Assumptions.abort("This test needs " + what);
        }
        return found.orElseThrow();
    }

    static Run run(Path folder, Object... command) throws IOException, InterruptedException {
        return runOn(JDK, folder, command);
    }

    static Run runOn(Path jdk, Path folder, Object... command) throws IOException, InterruptedException {
        try (Started started = start(jdk, folder, Map.of(), command)) {
            return started.awaitEnd();
        }
    }

    static Started start(Path jdk, Path folder, Map<String, String> environment, Object... command) throws IOException {
        Path log = Files.createTempFile("mecs-tool", ".log");
        ProcessBuilder builder = new ProcessBuilder(Stream.of(command)
                        .flatMap(part -> part instanceof List<?> parts ? parts.stream() : Stream.of(part))
                        .map(String::valueOf)
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", jdk.toString());
        builder.environment().remove("WAYLAND_DISPLAY");
        builder.environment().putAll(environment);
        // Short runs end sooner without the optimising compiler.
        for (String options : List.of("MAVEN_OPTS", "GRADLE_OPTS")) {
            builder.environment().put(options, "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        }
        return new Started(builder.start(), log);
    }

    /** The fenced blocks of a page under docs that are in one language. */
    static List<String> blocks(String page, String language) throws IOException {
        return blocksIn(read(page), language);
    }

    /** The fenced blocks of one language in a section of the page on builds. */
    static List<String> recipe(String heading, String language) throws IOException {
        return blocksIn(
                read("builds.md").replaceFirst("(?s).*?\n## " + heading + "\n(.*?)(\n## .*)?\\z", "$1"), language);
    }

    private static String read(String page) throws IOException {
        return Files.readString(ROOT.resolve("docs").resolve(page)).replace("\r\n", "\n");
    }

    private static List<String> blocksIn(String text, String language) {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$")
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
