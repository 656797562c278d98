package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.TickReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Keeps the timings and call counts of recent ticks for the inspector's page. Only the thread that holds the
 * simulation's lock uses it.
 */
final class TickHistory {
    private static final int TICKS = 120;

    /** An interpreter or observer: the tick of its last call, and all its calls. */
    private record Handled(String method, long tick, long calls) {}

    private final List<GameRegistry.Method> methods;
    // The figures are copied out of each TickReport, since keeping a report would keep all of its tick's messages.
    private final long[] tickNanos = new long[TICKS];
    private final long[][] methodNanos;
    private final Map<String, Handled> handled = new TreeMap<>();
    private long ticks;

    TickHistory(List<GameRegistry.Method> methods) {
        this.methods = methods;
        methodNanos = new long[methods.size()][TICKS];
    }

    void add(TickReport report) {
        int slot = (int) (ticks++ % TICKS);
        tickNanos[slot] = report.nanos();
        for (int i = 0; i < methods.size(); i++) {
            GameRegistry.Method method = methods.get(i);
            methodNanos[i][slot] = report.nanos(method.name());
            int calls = method.kind() == GameRegistry.Method.Kind.SYSTEM ? 0 : report.visited(method.name());
            if (calls > 0) {
                Handled before = handled.get(method.name());
                handled.put(
                        method.name(),
                        new Handled(method.name(), report.tickNumber(), calls + (before == null ? 0 : before.calls())));
            }
        }
    }

    void describe(TickReport last, Map<String, Object> state) {
        long known = Math.min(ticks, TICKS);
        List<Object> activities = new ArrayList<>();
        for (int i = 0; i < methods.size(); i++) {
            GameRegistry.Method method = methods.get(i);
            activities.add(Map.of(
                    "ran", last.visited(method.name()),
                    "skipped", last.skipped(method.name()),
                    "idle", last.whyIdle(method.name()).map(Enum::name).orElse(""),
                    "nanos", last.nanos(method.name()),
                    "mean", Arrays.stream(methodNanos[i]).sum() / Math.max(1, known),
                    "causes", causes(method, last)));
        }
        state.put("methods", activities);
        state.put(
                "tickNanos",
                LongStream.range(ticks - known, ticks)
                        .mapToObj(tick -> tickNanos[(int) (tick % TICKS)])
                        .toList());
        state.put(
                "handled",
                handled.values().stream()
                        .sorted(Comparator.comparingLong(Handled::tick).reversed())
                        .map(each -> Map.of("method", each.method(), "tick", each.tick(), "calls", each.calls()))
                        .toList());
    }

    private static List<String> causes(GameRegistry.Method method, TickReport report) {
        Class<?> subject = method.subject();
        if (subject != null && report.visited(method.name()) > 0) {
            return List.of(subject.getSimpleName());
        }
        return report.wokenBy(method.name()).stream()
                .map(TickReport.Cause::toString)
                .toList();
    }
}
