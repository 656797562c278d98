package dev.mecs.testing;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts a plain JVM with the tests' class path. */
public record Jvm(List<String> command) {
    private static final Path HOME = Path.of(System.getProperty("java.home"));

    public static Jvm current() {
        return at(HOME);
    }

    /** This JDK, and those installed beside it that can run MECS. */
    public static List<Jvm> installed() throws IOException {
        Set<Path> homes = new TreeSet<>(Set.of(HOME.toRealPath()));
        try (Stream<Path> neighbours = Files.list(HOME.getParent())) {
            for (Path home : neighbours.toList()) {
                Path release = home.resolve("release");
                if (Files.isRegularFile(release)
                        && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(1[7-9]|[2-9]\\d).*")) {
                    homes.add(home.toRealPath());
                }
            }
        }
        return homes.stream().map(Jvm::at).toList();
    }

    private static Jvm at(Path home) {
        return new Jvm(List.of(home.resolve("bin").resolve("java").toString()));
    }

    public Jvm with(String... flags) {
        return new Jvm(Stream.concat(command.stream(), Stream.of(flags)).toList());
    }

    public Jvm withClassPath(String classPath) {
        return with("-cp", classPath);
    }

    /** Writing a file past a few hundred kilobytes then fails, as on a full disk. It needs a POSIX shell. */
    public Jvm withLittleDisk() {
        return new Jvm(Stream.concat(Stream.of("sh", "-c", "ulimit -f 256 && exec \"$@\"", "sh"), command.stream())
                .toList());
    }

    /** Its errors go to its output. */
    public Process start(Class<?> main, String... arguments) throws IOException {
        Jvm ready = command.contains("-cp") ? this : withClassPath(System.getProperty("java.class.path"));
        ProcessBuilder builder =
                new ProcessBuilder(ready.with(main.getName()).with(arguments).command());
        // The JVM announces these on its error stream.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder.redirectErrorStream(true).start();
    }

    /** What it prints. It must succeed. */
    public String run(Class<?> main, String... arguments) throws IOException, InterruptedException {
        Process process = start(main, arguments);
        // Only so that a hang fails the build instead of stalling it.
        CompletableFuture.delayedExecutor(4, TimeUnit.MINUTES).execute(process::destroyForcibly);
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertWithMessage(output).that(process.waitFor()).isEqualTo(0);
        return output;
    }
}
