package dev.mecs.sample.bench.suite.report;

import dev.mecs.sample.bench.Jdk;
import dev.mecs.sample.bench.suite.Row;
import dev.mecs.sample.bench.suite.SuiteBenchmark;
import dev.mecs.sample.bench.suite.TypesBenchmark;
import dev.mecs.sample.bench.suite.small.FirstTick;
import dev.mecs.sample.bench.suite.small.Footprint;
import dev.mecs.sample.bench.suite.small.Hello;
import dev.mecs.sample.bench.suite.work.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Takes the figures. Each comes from a fresh JVM with no flags, and a wrong result ends the run. */
final class Measurements {
    /** The rows that are also timed with a tenth of their entities. */
    static final List<Row> SCALED = List.of(Row.MIXED, Row.SPAWN, Row.TOGGLE, Row.LOOKUP, Row.MESSAGES);

    static final int FEW_TYPES = 10;

    private static final int MANY_ENTITIES = 1_024_000;
    private static final int STARTS = 12;

    // The other games that MECS plays first leave the JIT a long queue.
    private static final int CROWDED_WARM_UPS = 50;

    // Each of a hundred systems must be called often enough to be compiled.
    private static final int TYPES_WARM_UPS = 60;

    private final Figures figures;

    Measurements(Figures figures) {
        this.figures = figures;
    }

    /** Times the engines one after another, so that a slow spell of the machine is likely to touch them all. */
    void row(Row row) throws IOException, RunnerException {
        for (Engine engine : Engine.values()) {
            RunResult result = run(options(row, engine));
            figures.put(Figures.time(row, engine), fastest(result));
            double[] bytes = iterations(result)
                    .mapToDouble(iteration -> Objects.requireNonNull(
                                    iteration.getSecondaryResults().get("bytes"))
                            .getScore())
                    .sorted()
                    .toArray();
            figures.put(Figures.garbage(row, engine), bytes[bytes.length / 2]);
        }
        if (SCALED.contains(row)) {
            figures.put(
                    Figures.timeOfTenth(row),
                    fastest(run(options(row, Engine.MECS).param("divisor", "10"))));
        }
    }

    void types() throws IOException, RunnerException {
        for (int types : List.of(FEW_TYPES, 10 * FEW_TYPES)) {
            ChainedOptionsBuilder options = new OptionsBuilder()
                    .include(TypesBenchmark.class.getName())
                    .warmupIterations(TYPES_WARM_UPS)
                    .param("types", Integer.toString(types));
            figures.put(Figures.timeOfTypes(types), fastest(run(options)));
        }
    }

    void memory() throws IOException, InterruptedException {
        figures.put(Figures.ENTITY_BYTES, footprint(1, MANY_ENTITIES) / MANY_ENTITIES - Footprint.DATA);
        figures.put(Figures.SIMULATION_BYTES, footprint(1000, 100));
    }

    /** The serial collector counts the heap in bytes, where G1 counts large arrays in whole regions. */
    private static double footprint(int simulations, int entities) throws IOException, InterruptedException {
        return Double.parseDouble(Jdk.run(
                "java",
                "-XX:+UseSerialGC",
                "-XX:-UseTLAB",
                "-XX:MarkSweepDeadRatio=0",
                "-cp",
                Jdk.CLASS_PATH,
                Footprint.class.getName(),
                Integer.toString(simulations),
                Integer.toString(entities)));
    }

    void start() throws IOException, InterruptedException {
        // Alone in a folder, since opening the benchmarks' large jar would slow it and flatter the game.
        Path folder = Files.createTempDirectory("mecs-hello");
        Path copy = folder.resolve(Hello.class.getName().replace('.', '/') + ".class");
        Files.createDirectories(copy.getParent());
        try (InputStream in = Objects.requireNonNull(Hello.class.getResourceAsStream("Hello.class"))) {
            Files.copy(in, copy);
        }
        for (int i = 0; i < STARTS; i++) {
            figures.put(Figures.HELLO_MICROS, microsToRun(folder.toString(), Hello.class));
            figures.put(Figures.FIRST_TICK_MICROS, microsToRun(Jdk.CLASS_PATH, FirstTick.class));
        }
        Jdk.delete(folder);
    }

    private static double microsToRun(String classPath, Class<?> main) throws IOException, InterruptedException {
        long start = System.nanoTime();
        if (!Jdk.run("java", "-cp", classPath, main.getName()).equals("1")) {
            throw new IllegalStateException("Wrong result: " + main.getSimpleName() + " did not print 1");
        }
        return (System.nanoTime() - start) / 1e3;
    }

    private static ChainedOptionsBuilder options(Row row, Engine engine) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(SuiteBenchmark.class.getName())
                .param("row", row.name())
                .param("engine", engine.name());
        return engine == Engine.MECS ? options.warmupIterations(CROWDED_WARM_UPS) : options;
    }

    private static RunResult run(ChainedOptionsBuilder options) throws RunnerException {
        return new Runner(options.verbosity(VerboseMode.SILENT)
                        .shouldFailOnError(true)
                        .build())
                .runSingle();
    }

    private static Stream<IterationResult> iterations(RunResult result) {
        return result.getBenchmarkResults().stream().flatMap(fork -> fork.getIterationResults().stream());
    }

    private static double fastest(RunResult result) {
        return result.getPrimaryResult().getStatistics().getMin();
    }
}
