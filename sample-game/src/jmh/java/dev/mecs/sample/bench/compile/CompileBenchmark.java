package dev.mecs.sample.bench.compile;

import dev.mecs.processor.MecsProcessor;
import dev.mecs.sample.bench.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * Compiles a large game, once in each iteration. By default that is in a fresh JVM, as under Maven or javac's command
 * line. {@code -f 1 -wi 8 -i 5} gives a warm one, as in Gradle's daemon.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(3)
@Warmup(iterations = 0, time = 1, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 1, time = 1, timeUnit = TimeUnit.MILLISECONDS)
public class CompileBenchmark {
    /** How many systems there are, and as many components. */
    @Param({"200", "2000"})
    public int systems;

    @Param("10")
    public int systemsPerModule;

    private Path folder;
    private Path generated;
    private List<Path> sources;

    /** Reports the time within the processor. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class OwnWork {
        private long nanos;
        private int builds;
        private int iterations;

        @Setup(Level.Iteration)
        public void reset(BenchmarkParams run) {
            nanos = 0;
            builds = 0;
            iterations = run.getMeasurement().getCount() * Math.max(1, run.getForks());
        }

        /** JMH adds a counter up over the iterations, so each gives its share of the mean. */
        public double processorMillis() {
            return nanos / 1e6 / builds / iterations;
        }
    }

    @Setup
    public void writeGame() throws IOException, InterruptedException {
        folder = Files.createTempDirectory("mecs-compile");
        sources = LargeGame.write(folder, systems, systemsPerModule);
        generated = Files.createDirectory(folder.resolve("generated"));
        // In another process, so that this one's compiler stays cold.
        Path files = Files.write(
                folder.resolve("files"),
                sources.stream()
                        .map(file -> '"' + file.toString().replace(File.separatorChar, '/') + '"')
                        .toList());
        Jdk.run(
                "javac",
                "-cp",
                Jdk.CLASS_PATH,
                "-processor",
                MecsProcessor.class.getName(),
                "-d",
                generated.toString(),
                "@" + files);
    }

    /** javac alone on the hand-written files, with the generated classes ready on its class path. */
    @Benchmark
    public void handWritten() throws IOException {
        compile(null);
    }

    /** All of a clean build, of which most is javac compiling the generated code. */
    @Benchmark
    public void wholeBuild(OwnWork ownWork) throws IOException {
        TimedProcessor processor = new TimedProcessor();
        compile(processor);
        ownWork.nanos += processor.nanos();
        ownWork.builds++;
    }

    private void compile(@Nullable TimedProcessor processor) throws IOException {
        Path output = Files.createTempDirectory(folder, "output");

        List<String> options = processor == null
                ? List.of("-d", output.toString(), "-proc:none", "-cp", Jdk.CLASS_PATH + File.pathSeparator + generated)
                : List.of(
                        "-d",
                        output.toString(),
                        "-s",
                        Files.createTempDirectory(folder, "output").toString(),
                        "-cp",
                        Jdk.CLASS_PATH);
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            JavaCompiler.CompilationTask task =
                    javac.getTask(null, files, null, options, null, files.getJavaFileObjectsFromPaths(sources));
            if (processor != null) task.setProcessors(List.of(processor));
            if (!task.call()) throw new IllegalStateException("The game did not compile.");
        }
    }

    @TearDown
    public void deleteGame() throws IOException {
        Jdk.delete(folder);
    }
}
