package dev.mecs.sample.bench.suite.report;

import dev.mecs.sample.bench.suite.Row;
import dev.mecs.sample.bench.suite.work.Engine;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What has been measured on one JDK, by name. It is kept in a file, so that some rows can be measured again alone. */
final class Figures {
    static final String ENTITY_BYTES = "memory.entity";
    static final String SIMULATION_BYTES = "memory.simulation";
    static final String FIRST_TICK_MICROS = "start.game";
    static final String HELLO_MICROS = "start.hello";

    private final Path file;
    private final Map<String, Double> values = new TreeMap<>();
    private final Set<String> fresh = new HashSet<>();

    /** With {@code continued}, the file's figures count as this run's. */
    Figures(Path file, boolean continued) throws IOException {
        this.file = file;
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            int space = line.indexOf(' ');
            values.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
        }
        if (continued) {
            fresh.addAll(values.keySet());
        }
    }

    static String time(Row row, Engine engine) {
        return row + "." + engine;
    }

    static String garbage(Row row, Engine engine) {
        return time(row, engine) + ".bytes";
    }

    static String timeOfTenth(Row row) {
        return row + ".tenth";
    }

    static String timeOfTypes(int types) {
        return "types." + types;
    }

    /** Keeps the least that this run gives for a name, in place of an earlier run's. */
    void put(String name, double value) throws IOException {
        values.put(name, fresh.add(name) ? value : Math.min(value, get(name)));
        Files.write(
                file,
                values.entrySet().stream()
                        .map(entry -> entry.getKey() + " " + entry.getValue())
                        .toList());
    }

    /** The figure, or NaN if it was not measured. */
    double get(String name) {
        return values.getOrDefault(name, Double.NaN);
    }

    double micros(Row row, Engine engine) {
        return get(time(row, engine));
    }

    List<Row> rows() {
        return Stream.of(Row.values())
                .filter(row -> !Double.isNaN(speedUp(row)))
                .toList();
    }

    Engine fastestPeer(Row row) {
        return Collections.min(Engine.PEERS, Comparator.comparingDouble(peer -> micros(row, peer)));
    }

    /** How many times as fast as the fastest peer MECS is. Below 1 it loses. */
    double speedUp(Row row) {
        return micros(row, fastestPeer(row)) / micros(row, Engine.MECS);
    }

    /** Three significant digits. */
    static String format(double value) {
        if (Double.isNaN(value)) {
            return "not measured";
        }
        return String.format(
                Locale.ROOT, "%,." + decimals(value) + "f", new BigDecimal(value).round(new MathContext(3)));
    }

    private static int decimals(double value) {
        return value == 0 ? 0 : Math.max(0, 2 - (int) Math.floor(Math.log10(Math.abs(value))));
    }
}
