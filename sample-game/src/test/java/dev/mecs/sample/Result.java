package dev.mecs.sample;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What one use of a command line came to. */
record Result(int exit, List<String> out, List<String> err) {
    /** Runs a sample in this JVM. */
    static Result run(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Samples.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Result(
                exit, out.toString().lines().toList(), err.toString().lines().toList());
    }

    /** Runs a plain JVM in a folder, with the file {@code in} there, if there is one, as its input. */
    static Result fork(Path folder, List<String> args) throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.command().addAll(args);
        if (Files.exists(folder.resolve("in"))) {
            builder.redirectInput(folder.resolve("in").toFile());
        }
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return read(process.exitValue(), out, err);
    }

    /** What a JVM left in the files of its two outputs. */
    static Result read(int exit, Path out, Path err) throws IOException {
        return new Result(
                exit,
                Files.readAllLines(out),
                Files.readAllLines(err).stream()
                        .filter(line -> !isAWarningOnNewJdks(line))
                        .toList());
    }

    private static boolean isAWarningOnNewJdks(String line) {
        return Runtime.version().feature() >= 24
                && line.matches(
                        "\\[LWJGL].*JNI version.*|WARNING: (.*sun\\.misc\\.Unsafe.*|Please consider reporting .*)");
    }

    /** The output without the one line that differs from run to run. */
    List<String> untimed() {
        return out.stream().filter(line -> !line.startsWith("time per tick")).toList();
    }

    /** The checksum that a sample which went well printed last. */
    String checksum() {
        assertThat(err).isEmpty();
        assertThat(exit).isEqualTo(0);
        assertThat(out.get(out.size() - 1)).startsWith("checksum: ");
        return out.get(out.size() - 1).substring("checksum: ".length());
    }

    /** Checks for a failure that printed only one line, which has the cause. */
    void assertFails(int expectedExit, String cause) {
        assertThat(err).hasSize(1);
        assertThat(err.get(0)).contains(cause);
        assertThat(out).isEmpty();
        assertThat(exit).isEqualTo(expectedExit);
    }
}
