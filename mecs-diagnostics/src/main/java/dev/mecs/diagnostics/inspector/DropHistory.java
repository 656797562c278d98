package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.schema.Probe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps what ticks have dropped, for the inspector's page. Drops with the same reason, type and sender share a line, so
 * those that a game makes all the time do not push out the one that is sought. Only the thread that holds the
 * simulation's lock uses it.
 */
final class DropHistory {
    private static final int MAX_LINES = 50;
    private static final List<Drop> NOT_MESSAGES = List.of(Drop.COMMAND_REFUSED, Drop.NOT_OBSERVED);

    private record Key(Drop reason, String type, int player) {}

    /** The tick and the values are those of the latest. */
    private record Line(long tick, long count, Map<String, ?> values) {}

    private final Probe probe;
    /** The oldest comes first. */
    private final Map<Key, Line> lines = new LinkedHashMap<>();

    DropHistory(Probe probe) {
        this.probe = probe;
    }

    void add(TickReport report) {
        if (report.dropped() == 0) return;
        for (Drop reason : NOT_MESSAGES) {
            int count = report.dropped(reason);
            if (count > 0) add(new Key(reason, "", 0), report.tickNumber(), count, Map.of());
        }
        for (Probe.Dropped dropped : probe.dropped(report)) {
            String type = probe.schema().shortName(dropped.first().type());
            Map<String, ?> values = Map.of(type, dropped.first().fields());
            add(new Key(dropped.reason(), type, dropped.player()), report.tickNumber(), dropped.count(), values);
        }
    }

    private void add(Key key, long tick, int count, Map<String, ?> values) {
        Line before = lines.remove(key);
        lines.put(key, new Line(tick, count + (before == null ? 0 : before.count()), values));
        if (lines.size() > MAX_LINES) lines.remove(lines.keySet().iterator().next());
    }

    /** Adds the lines, the latest first. */
    void describe(Map<String, Object> state) {
        List<Object> described = new ArrayList<>();
        lines.forEach((key, line) -> described.add(Map.of(
                "reason", key.reason(),
                "player", key.player(),
                "tick", line.tick(),
                "count", line.count(),
                "values", line.values())));
        Collections.reverse(described);
        state.put("drops", described);
    }
}
