package dev.mecs.diagnostics.inspector;

import dev.mecs.runtime.Entity;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Simulation;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.schema.Probe;
import dev.mecs.runtime.schema.TypeSchema;
import dev.mecs.runtime.schema.Value;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the simulation's state for the inspector's page. It keeps the simulation profiled only while a page is polling,
 * so an unused inspector costs a tick nothing.
 */
final class StateReader {
    static final int PAGE_SIZE = 100;
    static final int MAX_LISTS = 32;

    private static final int MAX_QUEUED = 50;
    private static final long IDLE_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final Simulation simulation;
    private final Probe probe;
    private final RunnerControls controls;
    private final @Nullable RoomReader room;
    private final DropHistory drops;
    private final Removals removals;
    private final FailureNotice failures;
    private final AtomicReference<@Nullable Object> stateAtFailure = new AtomicReference<>();
    private final AtomicReference<Entity> focus = new AtomicReference<>(Entity.NONE);
    private final List<Simulation.Profiling> profiles = new ArrayList<>();
    // The game that the history is of. These two are used under the simulation's lock.
    private GameRegistry game;
    private TickHistory history;
    private boolean closed;
    private volatile long lastPoll;
    private volatile @Nullable Form lastForm;

    StateReader(
            Simulation simulation, Probe probe, RunnerControls controls, Removals removals, @Nullable RoomReader room) {
        this.simulation = simulation;
        this.probe = probe;
        this.controls = controls;
        this.room = room;
        this.removals = removals;
        drops = new DropHistory(probe);
        failures = new FailureNotice(simulation);
        game = simulation.game();
        history = new TickHistory(GameDescription.shown(game));
    }

    /** All that the page shows, as of one tick. */
    Object state(Form form) {
        // This comes before the lock, which a room that was ended because it hangs never gives back.
        if (room != null && room.hasEnded()) {
            Object last = stateAtFailure.getAndSet(null);
            if (last != null) return last;
            room.checkOpen();
        }
        try {
            return simulation.betweenTicks(() -> read(form));
        } catch (IllegalStateException closedSimulation) {
            Object last = stateAtFailure.getAndSet(null);
            if (last != null) return last;
            throw new RequestException(
                    HttpURLConnection.HTTP_GONE, "The simulation is closed. This is how it was last seen.");
        }
    }

    /** Puts an exception on show, and lets an open page see it. */
    void report(Throwable exception) {
        try {
            simulation.betweenTicks(() -> {
                failures.report(exception);
                // A room closes its simulation before it gives up the lock, but its inspector stays for a while.
                if (room != null && lastForm != null && isWatched()) stateAtFailure.set(read(lastForm));
            });
        } catch (IllegalStateException closedSimulation) {
            return;
        }
        awaitFailureShown();
    }

    /** If the game has failed and a page is open, waits until that has the exception and the entities. */
    void awaitFailureShown() {
        if (room != null || !isWatched()) return;
        try {
            simulation.betweenTicks(failures::current).ifPresent(failures::awaitShown);
        } catch (IllegalStateException closedSimulation) {
            // Nothing is left to show.
        }
    }

    private boolean isWatched() {
        return lastForm != null && System.nanoTime() - lastPoll <= IDLE_TIMEOUT_NANOS;
    }

    /** A reload may change the methods, so it starts a new history. */
    private TickHistory history() {
        if (!game.equals(simulation.game())) {
            game = simulation.game();
            history = new TickHistory(GameDescription.shown(game));
        }
        return history;
    }

    private Object read(Form form) {
        // The page of an earlier version would ask for types that may be gone, so it is told to load itself again.
        String version = GameDescription.versionOf(simulation.game());
        if (!form.all("version").stream().allMatch(version::equals)) return Map.of("outdated", true);
        long start = System.nanoTime();
        Map<String, Object> state = new HashMap<>();
        readState(form, state);
        lastForm = form;
        lastPoll = System.nanoTime();
        state.put("heldNanos", lastPoll - start);
        return state;
    }

    private void readState(Form form, Map<String, Object> state) {
        startProfiling();
        controls.describe(state);
        failures.describe(state);
        if (!probe.devModeProblems().isEmpty()) state.put("problems", probe.devModeProblems());
        focus.updateAndGet(entity -> simulation.entities().isAlive(entity) ? entity : Entity.NONE);
        state.put("tick", simulation.tickNumber());
        state.put("size", simulation.entities().size());
        state.put("alive", simulation.entities().isAlive(form.entity()));
        state.put("values", named(probe.components(form.entity())));
        state.put("timers", timers(form.entity()));
        listEntities(form, state);
        state.put(
                "queue", probe.pending(MAX_QUEUED).stream().map(this::describe).toList());
        state.put("queued", probe.pendingCount());
        drops.describe(state);
        removals.describe(state);
        history().describe(simulation.report(), state);
        if (room != null) room.describe(state);
    }

    private void listEntities(Form form, Map<String, Object> state) {
        List<TypeSchema> with =
                form.all("with").stream().distinct().map(probe.schema()::type).toList();
        List<TypeSchema> without = form.all("without").stream()
                .distinct()
                .map(probe.schema()::type)
                .toList();
        List<String> parents = form.all("parent");
        if (parents.size() > MAX_LISTS || parents.size() != form.all("offset").size()) {
            throw new IllegalArgumentException("Ask for at most " + MAX_LISTS + " lists, each with an offset.");
        }
        Map<String, Object> lists = new HashMap<>();
        for (int i = 0; i < parents.size(); i++) {
            Entity parent = FieldParser.entity(parents.get(i));
            boolean filtered = parent.isNone() && !(with.isEmpty() && without.isEmpty());
            lists.put(
                    parents.get(i),
                    list(
                            FieldParser.integer(form.all("offset").get(i), "An offset", Integer.MAX_VALUE),
                            offset -> filtered
                                    ? probe.entities(with, without, offset, PAGE_SIZE)
                                    : probe.children(parent, offset, PAGE_SIZE)));
        }
        state.put("lists", lists);
        Map<String, Object> counts = new HashMap<>();
        for (TypeSchema type : probe.schema().types()) {
            if (type.kind() == TypeSchema.Kind.COMPONENT) {
                List<TypeSchema> narrower =
                        Stream.concat(with.stream(), Stream.of(type)).toList();
                counts.put(
                        probe.schema().shortName(type),
                        probe.entities(narrower, without, 0, 0).total());
            }
        }
        state.put("counts", counts);
    }

    /** A list that has shrunk below the offset gives its last page. */
    private Object list(int wanted, IntFunction<Probe.Slice> slices) {
        Probe.Slice slice = slices.apply(wanted);
        int offset = Math.min(wanted, Math.max(0, slice.total() - 1) / PAGE_SIZE * PAGE_SIZE);
        List<Object> rows = new ArrayList<>();
        for (Entity entity : (offset == wanted ? slice : slices.apply(offset)).entities()) {
            rows.add(Map.of(
                    "entity", entity, "parent", probe.hasChildren(entity), "values", named(probe.components(entity))));
        }
        return Map.of("total", slice.total(), "offset", offset, "rows", rows);
    }

    Object prefab(Form form) {
        return describe(probe.describe(form.prefab(simulation.game())));
    }

    private Object describe(Pending pending) {
        return Map.of(
                "kind",
                pending.kind().name().toLowerCase(Locale.ROOT),
                "player",
                pending.player(),
                "delay",
                pending.delay(),
                "ticks",
                pending.ticks(),
                "entity",
                pending.entity(),
                "values",
                named(pending.values()),
                "children",
                pending.children().stream().map(this::describe).toList());
    }

    private Map<String, Integer> timers(Entity entity) {
        Map<String, Integer> timers = new TreeMap<>();
        for (Value value : probe.components(entity)) {
            probe.ticksLeft(entity, value.type())
                    .ifPresent(left -> timers.put(probe.schema().shortName(value.type()), left));
        }
        return timers;
    }

    private Map<String, Object> named(List<Value> values) {
        Map<String, Object> named = new TreeMap<>();
        values.forEach(value -> named.put(probe.schema().shortName(value.type()), value.fields()));
        return named;
    }

    /** The live entity with a handle, or with an index alone. */
    Object find(Form form) {
        String text = form.text("text");
        return simulation.betweenTicks(() -> {
            Entity entity = text.contains("v")
                    ? FieldParser.entity(text)
                    : probe.atIndex(FieldParser.integer(text, "An index", Integer.MAX_VALUE))
                            .orElse(Entity.NONE);
            if (!simulation.entities().isAlive(entity)) {
                throw new IllegalArgumentException("There is no entity " + text + ".");
            }
            return Map.of("entity", entity);
        });
    }

    Object focus(Form form) {
        focus.set(form.entity());
        return Map.of();
    }

    Optional<Entity> focused() {
        return Optional.ofNullable(focus.get()).filter(entity -> !entity.isNone());
    }

    private synchronized void startProfiling() {
        if (profiles.isEmpty() && !closed) {
            profiles.add(simulation.profile(report -> {
                history().add(report);
                drops.add(report);
                if (System.nanoTime() - lastPoll > IDLE_TIMEOUT_NANOS) {
                    stopProfiling();
                }
            }));
            if (room != null) profiles.add(room.profileTraffic());
        }
    }

    private synchronized void stopProfiling() {
        profiles.forEach(Simulation.Profiling::close);
        profiles.clear();
    }

    synchronized void close() {
        closed = true;
        stopProfiling();
    }
}
