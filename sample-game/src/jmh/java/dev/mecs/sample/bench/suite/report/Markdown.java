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

/** The figures as two tables: every row in every engine, and the memory, scaling and start-up of MECS. */
final class Markdown {
    private static final String SCALING = "time against a tenth of the size: ";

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
        page.memoryScalingAndStartUp();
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

    private void memoryScalingAndStartUp() {
        text.append("| Memory, scaling and start-up | MECS |\n|---|--:|\n");
        figure("bytes an entity above its data, among 1,024,000", figures.get(Figures.ENTITY_BYTES));
        figure("KiB for a simulation of 100 entities", figures.get(Figures.SIMULATION_BYTES) / 1024);
        for (Row row : Measurements.SCALED) {
            figure(SCALING + row.title(), figures.micros(row, Engine.MECS) / figures.get(Figures.timeOfTenth(row)));
        }
        int few = Measurements.FEW_TYPES;
        figure(
                SCALING + 10 * few + " components and systems",
                figures.get(Figures.timeOfTypes(10 * few)) / figures.get(Figures.timeOfTypes(few)));
        double game = figures.get(Figures.FIRST_TICK_MICROS);
        double hello = figures.get(Figures.HELLO_MICROS);
        figure(
                "a JVM that runs one tick (" + Figures.format(game / 1000) + " ms): times hello world ("
                        + Figures.format(hello / 1000) + " ms)",
                game / hello);
    }

    private void figure(String what, double value) {
        if (!Double.isNaN(value)) {
            line(List.of(what, Figures.format(value)));
        }
    }

    private void line(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
}
