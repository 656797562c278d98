package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.Entities;
import dev.mecs.runtime.EntityLibrary;
import dev.mecs.runtime.GameRegistry;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.Recording;
import dev.mecs.runtime.Snapshot;
import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.message.Inbox;
import dev.mecs.runtime.internal.persist.Evolution;
import dev.mecs.runtime.internal.persist.History;
import dev.mecs.runtime.internal.persist.Image;
import dev.mecs.runtime.internal.persist.MigrationPlan;
import dev.mecs.runtime.internal.persist.Recorder;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.schedule.Settings;
import dev.mecs.runtime.internal.schedule.State;
import dev.mecs.runtime.internal.store.EntityReader;
import dev.mecs.runtime.internal.store.Guard;
import dev.mecs.runtime.internal.store.Library;
import dev.mecs.runtime.internal.store.Scope;
import dev.mecs.runtime.internal.store.Slices;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.view.Feed;
import dev.mecs.runtime.internal.view.Publisher;
import dev.mecs.runtime.schema.Mirror;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts a {@link Guard} around a {@link Schedule}, and owns its memory. After each tick, edit and restore it tells the
 * {@link Histories} and then the {@link Publisher}.
 */
final class LocalSimulation implements Hosted {
    private static final int KEYFRAME_SECONDS = 10;
    private static final int TRACED_ROWS = 64;

    private final Guard guard = Guard.ofSimulation();
    private final Cleaner.Cleanable memory;
    private final Catalog catalog;
    private final SortedMap<String, String> fingerprints;
    private final Map<Class<?>, Object> resources;
    private final Inbox inbox;
    private final Schedule schedule;
    private final Publisher publisher;
    private final Entities entities;
    private final Library library;
    private final Scope host;
    private final List<Consumer<TickReport>> profilers = new CopyOnWriteArrayList<>();
    private final Histories histories = new Histories(guard);
    private volatile Hosted.@Nullable Host room;
    private @Nullable InputRollback rollback;
    private long changes;

    LocalSimulation(
            Catalog catalog,
            Settings settings,
            SortedMap<String, String> fingerprints,
            long memoryLimit,
            long tick,
            boolean start) {
        this.catalog = catalog;
        this.fingerprints = fingerprints;
        resources = settings.resources();
        Arena arena = new Arena(memoryLimit);
        memory = arena.freeWith(guard);
        inbox = new Inbox(catalog);
        boolean started = false;
        guard.enter();
        try {
            schedule = new Schedule(catalog, settings, arena, inbox, tick);
            if (start) {
                schedule.start();
            }
            started = true;
        } finally {
            guard.exit();
            if (!started) {
                memory.clean();
            }
        }
        publisher = new Publisher(schedule.world(), inbox);
        host = Scope.ofHost(schedule.world().store(), guard);
        entities = new EntityReader(schedule.world(), host);
        library = new Library(schedule.world(), host, this::edited);
    }

    private void edited(FrameBuffer command, int times) {
        changes++;
        histories.edited(command, times);
        if (rollback != null) rollback.edited(command, times);
    }

    @Override
    public void submit(Object message) {
        submit(0, message);
    }

    @Override
    public void submit(int player, Object message) {
        guard.checkOpen();
        inbox.add(player, message);
    }

    @Override
    public void tick() {
        advance(1);
    }

    @Override
    public void advance(long ticks) {
        if (ticks < 0) {
            throw new IllegalArgumentException("A simulation cannot advance by " + ticks + " ticks. Give 0 or more.");
        }
        long left = ticks;
        do {
            guard.enterToChange();
            try {
                for (boolean first = true; left > 0 && (first || !guard.isWanted()); first = false, left--) {
                    runTick();
                }
            } finally {
                guard.exit();
            }
        } while (left > 0);
    }

    private void runTick() {
        boolean profiled = !profilers.isEmpty();
        schedule.profile(profiled);
        publisher.ticking();
        changes++;
        try {
            if (rollback == null) {
                schedule.tick();
            } else {
                rollback.tick();
            }
        } catch (RuntimeException | Error e) {
            guard.fail(e);
            schedule.world().abandonTick();
            histories.failed(inbox.taken(), e);
            throw e;
        }
        if (!histories.isEmpty()) {
            histories.ticked(
                    schedule.tickNumber(), inbox.taken(), schedule.world().checksum());
        }
        publisher.ticked(schedule.tickNumber(), schedule.sent());
        if (profiled) {
            TickReport report = schedule.report();
            profilers.forEach(listener -> listener.accept(report));
        }
    }

    @Override
    @SuppressWarnings("UnnecessaryMethodReference") // A wrapper, so that closing twice cannot remove an equal listener.
    public Profiling profile(Consumer<TickReport> listener) {
        Consumer<TickReport> claim = listener::accept;
        return guard.visit(() -> {
            schedule.profile(true);
            profilers.add(claim);
            return () -> profilers.remove(claim);
        });
    }

    @Override
    public <T> T betweenTicks(Supplier<T> action) {
        return guard.visit(() -> {
            try {
                return action.get();
            } finally {
                if (guard.isHealthy()) {
                    publisher.edited(schedule.tickNumber());
                }
            }
        });
    }

    Feed connect(BiFunction<Publisher, Long, Feed> link) {
        return guard.visit(() -> {
            guard.enterToChange();
            try {
                return link.apply(publisher, schedule.tickNumber());
            } finally {
                guard.exit();
            }
        });
    }

    @Override
    public void host(@Nullable Host owner) {
        guard.share();
        room = owner;
        rollback = owner == null ? null : new InputRollback(schedule, inbox, publisher, histories, this::load, owner);
    }

    @Override
    public Store store() {
        return schedule.world().store();
    }

    @Override
    public long version() {
        return changes + inbox.additions();
    }

    void checkNotHosted(String call) {
        if (room != null) {
            throw new IllegalStateException(call + " is refused, since " + room
                    + " ticks and closes its own simulation. Use its runner's pause(), or room.end(reason).");
        }
    }

    boolean reportToHost(Throwable failure) {
        Host current = room;
        if (current != null) current.actionFailed(failure);
        return current != null;
    }

    @Override
    public boolean isHeld() {
        return guard.isHeld();
    }

    @Override
    public Publisher publisher() {
        return publisher;
    }

    @Override
    public Map<String, String> fingerprints() {
        return fingerprints;
    }

    @Override
    public Map<Class<?>, Object> resources() {
        return resources;
    }

    @Override
    public void follow(History history) {
        guard.enter();
        histories.add(history);
        guard.exit();
    }

    @Override
    public GameRegistry game() {
        return catalog.game();
    }

    @Override
    public void tick(FrameBuffer input) {
        inbox.restore(input);
        tick();
    }

    @Override
    public long tickNumber() {
        guard.enter();
        long number = schedule.tickNumber();
        guard.exit();
        return number;
    }

    @Override
    public long checksum() {
        guard.enter();
        try {
            return schedule.world().checksum();
        } finally {
            guard.exit();
        }
    }

    @Override
    public TickReport report() {
        guard.enter();
        try {
            return schedule.report();
        } finally {
            guard.exit();
        }
    }

    @Override
    public Entities entities() {
        guard.enter();
        guard.exit();
        return entities;
    }

    @Override
    public EntityLibrary edit() {
        guard.enterToChange();
        guard.exit();
        return library;
    }

    @Override
    public void edit(FrameBuffer command, int times) {
        library.repeat(command, times);
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    Mirror mirror() {
        guard.checkOpen();
        return new LiveMirror(schedule, guard, inbox, library, new Slices(schedule.world(), host));
    }

    @Override
    public Snapshot snapshot() {
        guard.enterToChange();
        try {
            return image();
        } finally {
            guard.exit();
        }
    }

    private Image image() {
        return new Image(catalog.codebook(), schedule.save(), inbox.save(), fingerprints);
    }

    @Override
    public void restore(Snapshot snapshot, Migration migration) {
        guard.enter();
        try {
            Image image = Evolution.fit(Image.of(snapshot), catalog, fingerprints, MigrationPlan.of(migration));
            schedule.world().reserve(image.state().store());
            replaceState(image);
        } finally {
            guard.exit();
        }
    }

    private void load(State state) {
        publisher.forget();
        try {
            schedule.restore(state);
        } catch (RuntimeException | Error outOfMemory) {
            // Half a restore has locations that point nowhere, so nothing may touch it again.
            guard.closeFromWithin();
            histories.finishRecording();
            throw outOfMemory;
        }
    }

    private void replaceState(Image image) {
        if (rollback != null) rollback.forget();
        load(image.state());
        inbox.restore(image.input());
        guard.recover();
        publisher.restored(schedule.tickNumber());
        histories.restored(image);
    }

    @Override
    public Recording record(Path file) throws IOException {
        return record(file, KEYFRAME_SECONDS * catalog.game().ticksPerSecond(), TRACED_ROWS);
    }

    @Override
    public Recording record(Path file, int keyframeTicks, int tracedRows) throws IOException {
        guard.enterToChange();
        try {
            histories.checkNotRecording();
            return histories.record(
                    new Recorder(file, schedule.world().store(), this::image, keyframeTicks, tracedRows));
        } finally {
            guard.exit();
        }
    }

    @Override
    public void close() {
        checkNotHosted("Simulation.close");
        histories.closeAround(() -> {
            guard.close();
            publisher.close();
            memory.clean();
        });
    }
}
