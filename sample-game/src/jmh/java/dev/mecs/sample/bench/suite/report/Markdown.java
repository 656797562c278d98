package dev.mecs.sample.bench.suite.report;

import dev.mecs.sample.bench.suite.Row;
import dev.mecs.sample.bench.suite.work.Engine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The figures as two tables: every row in every engine, and MECS against its targets. */
final class Markdown {
    private final Figures figures;
    private final StringBuilder text = new StringBuilder();

    private Markdown(Figures figures) {
        this.figures = figures;
    }

    static String of(Figures figures, String chartLink) {
        Markdown page = new Markdown(figures);
        page.text.append("Measured on ").append(machine()).append(".\n\n");
        page.text
                .append("![MECS against the fastest peer in each row](")
                .append(chartLink)
                .append(")\n\n");
        page.times();
        page.text.append('\n');
        page.targets();
        return page.text.toString();
    }

    private static String machine() {
        String processor = System.getProperty("os.arch");
        Path linux = Path.of("/proc/cpuinfo");
        if (Files.isReadable(linux)) {
            try (Stream<String> lines = Files.lines(linux)) {
                processor = lines.filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(processor);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Runtime.getRuntime().availableProcessors() + " cores of " + processor + ", under "
                + System.getProperty("os.name") + " and JDK " + System.getProperty("java.version");
    }

    private void times() {
        List<String> heads = new ArrayList<>(List.of("µs a tick"));
        Stream.of(Engine.values()).map(Engine::title).forEach(heads::add);
        heads.addAll(List.of("MECS against the fastest peer", "Bytes allocated: MECS, that peer"));
        line(heads);
        text.append("|---|").append("--:|".repeat(Engine.values().length)).append("---|--:|\n");
        for (Row row : figures.rows()) {
            Engine peer = figures.fastestPeer(row);
            double speedUp = figures.speedUp(row);
            List<String> cells = new ArrayList<>(List.of(row.title()));
            for (Engine engine : Engine.values()) {
                String time = Figures.format(figures.micros(row, engine));
                cells.add(engine == (speedUp > 1 ? Engine.MECS : peer) ? "**" + time + "**" : time);
            }
            cells.add(outcome(speedUp) + Chart.verdict(speedUp));
            cells.add(bytes(row, Engine.MECS) + "; " + bytes(row, peer));
            line(cells);
        }
    }

    private static String outcome(double speedUp) {
        if (Chart.isDraw(speedUp)) {
            return "draw: ";
        }
        return speedUp > 1 ? "wins: " : "**loses**: ";
    }

    private String bytes(Row row, Engine engine) {
        return String.format(Locale.ROOT, "%,.0f", figures.get(Figures.garbage(row, engine)));
    }

    private void targets() {
        text.append("| MECS | Measured | Target | |\n|---|--:|---|---|\n");
        double dense = mecs(Row.DENSE_100K);
        double full = mecs(Row.DENSE_1M);
        atLeast(
                "dense, 102,400: times as fast as Artemis-odb",
                figures.micros(Row.DENSE_100K, Engine.ARTEMIS) / dense,
                5);
        atMost(
                "dense, 102,400: times the time of plain arrays",
                dense / figures.micros(Row.DENSE_100K, Engine.ARRAYS),
                2);
        atLeast("1% of 1,024,000 changing: times cheaper than all", full / mecs(Row.CHANGING_1_IN_100), 4);
        atLeast("none changing: times cheaper than all", full / mecs(Row.CHANGING_NONE), 1000);
        atMost("bytes an entity above its data, among 1,024,000", figures.get(Figures.ENTITY_BYTES), 16);
        atMost("KiB for a simulation of 100 entities", figures.get(Figures.SIMULATION_BYTES) / 1024, 64);
        atMost("times the time, from a tenth to dense, 102,400", dense / mecs(Row.DENSE_10K), 12);
        atMost("times the time, from a tenth to dense, 1,024,000", full / dense, 12);
        for (Row row : Measurements.SCALED) {
            atMost(
                    "times the time, from a tenth to " + row.title(),
                    mecs(row) / figures.get(Figures.timeOfTenth(row)),
                    12);
        }
        int few = Measurements.FEW_TYPES;
        atMost(
                "times the time, from a tenth to " + 10 * few + " components and systems",
                figures.get(Figures.timeOfTypes(10 * few)) / figures.get(Figures.timeOfTypes(few)),
                12);
        double game = figures.get(Figures.FIRST_TICK_MICROS);
        double hello = figures.get(Figures.HELLO_MICROS);
        atMost(
                "a JVM that runs one tick (" + Figures.format(game / 1000) + " ms): times hello world ("
                        + Figures.format(hello / 1000) + " ms)",
                game / hello,
                10);
    }

    private double mecs(Row row) {
        return figures.micros(row, Engine.MECS);
    }

    private void atLeast(String what, double value, int bound) {
        target(what, value, "at least " + bound, value >= bound);
    }

    private void atMost(String what, double value, int bound) {
        target(what, value, "at most " + bound, value <= bound);
    }

    private void target(String what, double value, String target, boolean met) {
        if (!Double.isNaN(value)) {
            line(List.of(what, Figures.format(value), target, met ? "met" : "**missed**"));
        }
    }

    private void line(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
}
