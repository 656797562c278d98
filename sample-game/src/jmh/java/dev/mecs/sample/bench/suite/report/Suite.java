package dev.mecs.sample.bench.suite.report;

import dev.mecs.sample.bench.suite.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the suite on this JDK, and writes its tables and chart. */
@Command(name = "suite", description = "Compares MECS with its peers on this JDK, and writes tables and a chart.")
public final class Suite implements Callable<Integer> {
    private static final String JDK = "jdk" + Runtime.version().feature();
    private static final String END = "<!-- end -->";

    @Parameters(
            paramLabel = "PART",
            description = "Measures only the parts whose names begin so,"
                    + " and keeps the others' last figures. A part is a row, or TYPES, MEMORY or START.")
    private List<String> wanted = List.of("");

    @Option(names = "--rounds", description = "How often to measure everything. The least figure counts. Default: 1.")
    private int rounds = 1;

    @Option(names = "--again", description = "Counts as further rounds of the last run, for code that has not changed.")
    boolean again;

    @Option(names = "--out", description = "The folder for the results. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("target", "suite");

    @Option(
            names = "--page",
            description = "A Markdown page to put the tables in, with the chart in images/ beside it.")
    private @Nullable Path page;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private interface Part {
        void measure() throws Exception;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new Suite()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Figures figures = new Figures(Files.createDirectories(out).resolve(JDK + ".txt"), again);
        Map<String, Part> parts = parts(new Measurements(figures));
        Set<String> chosen = new HashSet<>();
        for (String word : wanted) {
            List<String> named = named(parts.keySet(), word.toUpperCase(Locale.ROOT));
            if (named.isEmpty()) {
                System.err.println("No part begins with " + word + ". The parts are " + parts.keySet() + ".");
                return CommandLine.ExitCode.USAGE;
            }
            chosen.addAll(named);
        }
        parts.keySet().retainAll(chosen);
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, Part> part : parts.entrySet()) {
                System.err.println("Measuring " + part.getKey());
                part.getValue().measure();
            }
        }
        write(figures);
        return CommandLine.ExitCode.OK;
    }

    private static List<String> named(Set<String> names, String word) {
        return names.contains(word)
                ? List.of(word)
                : names.stream().filter(name -> name.startsWith(word)).toList();
    }

    private static Map<String, Part> parts(Measurements measurements) {
        Map<String, Part> parts = new LinkedHashMap<>();
        for (Row row : Row.values()) {
            parts.put(row.name(), () -> measurements.row(row));
        }
        parts.put("TYPES", measurements::types);
        parts.put("MEMORY", measurements::memory);
        parts.put("START", measurements::start);
        return parts;
    }

    private void write(Figures figures) throws IOException {
        String chartName = "suite-" + JDK + ".svg";
        String chart = Chart.of(figures, "JDK " + Runtime.version().feature());
        String tables = Markdown.of(figures, chartName);
        Files.writeString(out.resolve(chartName), chart);
        Files.writeString(out.resolve(JDK + ".md"), tables);
        System.out.print(tables);
        if (page != null) {
            Files.writeString(
                    Files.createDirectories(page.resolveSibling("images")).resolve(chartName), chart);
            Files.writeString(page, withSection(Files.readString(page), Markdown.of(figures, "images/" + chartName)));
        }
    }

    /** Replaces what lies between this JDK's markers, which are added at the end if the page has none. */
    private static String withSection(String text, String section) {
        String marker = "<!-- " + JDK + " -->";
        String marked = text.contains(marker) ? text : text + "\n" + marker + END + "\n";
        int start = marked.indexOf(marker) + marker.length();
        return marked.substring(0, start) + "\n" + section + "\n" + marked.substring(marked.indexOf(END, start));
    }
}
