package dev.mecs.diagnostics.cli;

import dev.mecs.runtime.TickReport;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the time that each game method takes over many ticks, for {@code mecs replay --profile}. */
final class MethodTimes {
    private static final double NANOS_PER_MILLI = 1e6;

    private final Map<String, LongSummaryStatistics> times = new TreeMap<>();

    void add(TickReport report) {
        report.nanosByMethod()
                .forEach((method, nanos) -> times.computeIfAbsent(method, key -> new LongSummaryStatistics())
                        .accept(nanos));
    }

    void print(PrintWriter out) {
        out.printf(Locale.ROOT, "%10s %10s %8s  %s%n", "total ms", "worst ms", "ticks", "method");
        times.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue().getSum()))
                .forEach(entry -> out.printf(
                        Locale.ROOT,
                        "%10.3f %10.3f %8d  %s%n",
                        entry.getValue().getSum() / NANOS_PER_MILLI,
                        entry.getValue().getMax() / NANOS_PER_MILLI,
                        entry.getValue().getCount(),
                        entry.getKey()));
    }
}
