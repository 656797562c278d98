package dev.mecs.runtime.internal.schedule.stats;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.TickReport.Cause;
import dev.mecs.runtime.TickReport.Drop;
import dev.mecs.runtime.TickReport.Idle;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.spi.GameDescriptor;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link TickReport} over a copy of one tick's statistics, so it stays valid while the simulation goes on.
 */
public final class StatisticsReport implements TickReport {
    private final TypeRegistry typeRegistry;
    private final int[] visited;
    private final int[] skipped;
    private final BitSet off;
    private final FrameBuffer sent;
    private final int[] dropped;
    private final int clampedInputs;
    private final long tick;
    private final boolean ticked;
    private final Set<Integer> enabled;
    private final @Nullable TickProfile profile;

    public StatisticsReport(TypeRegistry typeRegistry, long tick, TickStatistics statistics, Set<Integer> enabled) {
        this.typeRegistry = typeRegistry;
        this.tick = tick;
        this.enabled = enabled;
        ticked = statistics.ticked;
        visited = statistics.visited.clone();
        skipped = statistics.skipped.clone();
        off = (BitSet) statistics.off.clone();
        sent = statistics.sent.copy();
        dropped = statistics.dropped.clone();
        clampedInputs = statistics.clampedInputs;
        profile = statistics.profile;
    }

    @Override
    public long tickNumber() {
        return tick;
    }

    @Override
    public int visited(String method) {
        return sum(visited, method);
    }

    @Override
    public int skipped(String method) {
        return sum(skipped, method);
    }

    @Override
    public Optional<Idle> whyIdle(String method) {
        if (visited(method) > 0) return Optional.empty();
        return typeRegistry.game().positionsOf(method).stream()
                .flatMap(position -> whyIdle(position).stream())
                .min(Comparator.naturalOrder());
    }

    private Optional<Idle> whyIdle(int position) {
        if (!(typeRegistry.game().methods().get(position).trigger() instanceof Trigger.EachTick trigger)) {
            return Optional.empty();
        }
        if (skipped[position] > 0) return Optional.of(Idle.NOTHING_CHANGED);
        if (off.get(position)) return Optional.of(Idle.OFF);
        if (!enabled.contains(position)) return Optional.of(Idle.LEFT_OUT);
        if (!ticked) return Optional.of(Idle.NO_TICK_YET);
        return Optional.of(tick % trigger.every() == trigger.offset() ? Idle.NO_ENTITIES : Idle.NOT_ITS_TURN);
    }

    /** Implements {@link Probe#dropped}. */
    public List<Probe.Dropped> droppedMessages() {
        return profile == null ? List.of() : profile.dropped.decode(typeRegistry.schemaCodec());
    }

    private int sum(int[] counts, String method) {
        int sum = 0;
        for (int position : typeRegistry.game().positionsOf(method)) {
            sum += counts[position];
        }
        return sum;
    }

    @Override
    public <M> List<M> sent(Class<M> message) {
        int type = typeRegistry.message((Class<?>) DevHooks.get().toGame(message, typeRegistry.game()));
        List<M> messages = new ArrayList<>();
        FrameRef frameRef = new FrameRef();
        for (int at = 0; at < sent.size(); at = frameRef.end()) {
            if (frameRef.at(sent, at).type() == type) {
                messages.add(DevHooks.get().toHost(frameRef.read(typeRegistry.factory(type)), message));
            }
        }
        return Collections.unmodifiableList(messages);
    }

    @Override
    public int dropped() {
        return IntStream.of(dropped).sum();
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // It only indexes the counts.
    public int dropped(Drop reason) {
        return dropped[reason.ordinal()];
    }

    @Override
    public int clampedInputs() {
        return clampedInputs;
    }

    @Override
    public long nanos() {
        return profile == null ? 0 : profile.tickNanos;
    }

    @Override
    public long nanos(String method) {
        long sum = 0;
        for (int position : typeRegistry.game().positionsOf(method)) {
            sum += profile == null ? 0 : profile.nanos[position];
        }
        return sum;
    }

    @Override
    public Map<String, Long> nanosByMethod() {
        if (profile == null) {
            return Map.of();
        }
        long[] nanos = profile.nanos;
        GameDescriptor game = typeRegistry.game();
        Map<String, Long> costs = new LinkedHashMap<>();
        IntStream.range(0, nanos.length)
                .filter(position -> visited[position] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(position -> -nanos[position]))
                .forEachOrdered(
                        position -> costs.put(game.displayName(game.methods().get(position)), nanos[position]));
        return Collections.unmodifiableMap(costs);
    }

    @Override
    public List<Cause> wokenBy(String method) {
        Map<Integer, List<Cause>> causes = profile == null ? Map.of() : profile.causes;
        return typeRegistry.game().positionsOf(method).stream()
                .flatMap(position -> causes.getOrDefault(position, List.of()).stream())
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        GameDescriptor game = typeRegistry.game();
        StringJoiner ran = new StringJoiner(", ").setEmptyValue("nothing ran");
        for (int position = 0; position < visited.length; position++) {
            if (visited[position] > 0) {
                ran.add(game.displayName(game.methods().get(position)) + " " + visited[position]);
            }
        }
        StringJoiner lost = new StringJoiner(", ", "; dropped: ", "").setEmptyValue("");
        for (Drop reason : Drop.values()) {
            if (dropped(reason) > 0) lost.add(reason + " " + dropped(reason));
        }
        return "Tick " + tick + ": " + ran + lost
                + (clampedInputs == 0 ? "" : "; clamped to the history: " + clampedInputs);
    }
}
