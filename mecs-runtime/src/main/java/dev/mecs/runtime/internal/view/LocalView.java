package dev.mecs.runtime.internal.view;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Entities;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.Migration;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.dev.DevHooks;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.migration.MigrationPlan;
import dev.mecs.runtime.internal.query.EntityReader;
import dev.mecs.runtime.internal.query.ForwardingEntities;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Values;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link View}: a world that deltas keep up to date, and a {@link Schedule} whose ticks are frames. It
 * reaches the simulation only through its {@link UpdateSource}.
 */
public final class LocalView implements View {
    private static final String CONTENTS = "what this view sees";

    private final SimulationLock lock = SimulationLock.ofView();
    private final FrameClock clock;
    private final InputSender sender;
    private final Entities entities;
    private final Function<Builder, ViewSetup> reloads;
    private volatile LoadedView view;
    private volatile UpdateSource source;
    private UpdateApplier updates;
    private volatile boolean closed;
    private @Nullable RuntimeException failure;

    /**
     * Sets the view up, and only then connects it, so that a faulty one never becomes a player.
     *
     * @param reloads checks a builder that the view is to be reloaded with, and gives its setup
     */
    public LocalView(ViewSetup setup, Function<Builder, ViewSetup> reloads) {
        this.reloads = reloads;
        clock = new FrameClock(setup.view().contents().ticksPerSecond(), this::ticksLeft);
        sender = new InputSender(clock.shown);
        view = new LoadedView(setup, lock, clock, sender);
        entities =
                DevHooks.get().adapt(Entities.class, new ForwardingEntities(this::reader), () -> view.registry.game());
        lock.enter();
        try {
            source = sender.connect(view, setup.connect());
            updates = view.connect(source, clock, null);
            start();
            DevHooks.get().runs(this, setup.builder());
        } catch (RuntimeException | Error e) {
            view.free();
            throw e;
        } finally {
            lock.exit();
        }
    }

    private void start() {
        try {
            updates.start();
        } catch (OutOfMemoryError | IllegalStateException e) {
            if (Heap.isFull(e)) throw Heap.refusal(CONTENTS, e);
            throw e;
        }
        source.accept();
        try {
            view.schedule.start();
        } catch (RuntimeException | Error e) {
            throw failure(e);
        }
    }

    @Override
    public void update(double frameSeconds) {
        if (!(frameSeconds >= 0) || Double.isInfinite(frameSeconds)) {
            throw new IllegalArgumentException("A frame cannot take " + frameSeconds + " seconds. Give 0 or more.");
        }
        DevHooks.get().beforeFrame(this);
        lock.enterToChange();
        try {
            clock.beginFrame(frameSeconds);
            applyUpdates();
            if (view.predictor != null) view.predictor.advance(frameSeconds, updates.received());
            view.fillCopies(clock.advance(frameSeconds, updates.speed()), clock.span());
            if (view.keepsHistory) clock.shown.show(clock, view.predictor == null ? 1 : view.predictor.blend());
            view.schedule.tick();
        } catch (RuntimeException | Error e) {
            throw failure(e);
        } finally {
            lock.exit();
        }
    }

    private void applyUpdates() {
        FrameBuffer messages = updates.applyAll();
        if (!messages.isEmpty()) view.world.inputQueue().add(messages);
    }

    @Override
    public void reload(Builder builder, Migration migration) {
        reload(() -> reloads.apply(builder), migration);
    }

    /** Reloads with what {@code setups} gives, which is asked while no frame can run. */
    public void reload(Supplier<ViewSetup> setups, Migration migration) {
        MigrationPlan plan = MigrationPlan.of(migration);
        lock.enterToChange();
        try {
            ViewSetup setup = setups.get();
            LoadedView old = view;
            LoadedView next = new LoadedView(setup, lock, clock, sender);
            UpdateSource oldSource = source;
            try {
                if (!setup.sameUpdates()) finishOldUpdates();
                next.takeStateOf(old, plan);
                source = sender.connect(next, setup.connect());
            } catch (RuntimeException | Error e) {
                oldSource.setPaused(false);
                next.free();
                throw e;
            }
            if (old.predictor != null) old.predictor.close();
            UpdateApplier oldUpdates = updates;
            view = next;
            updates = next.connect(source, clock, old.predictor);
            old.free();
            updates.takeOver(oldUpdates);
            DevHooks.get().runs(this, setup.builder());
        } finally {
            lock.exit();
        }
    }

    /**
     * Only the old code can read these. What it leaves in the store is confirmed state, but for what a prediction has
     * spawned or ended.
     */
    private void finishOldUpdates() {
        try {
            source.setPaused(true);
            applyUpdates();
            if (view.predictor != null) view.predictor.withdraw();
            view.schedule.observe();
        } catch (RuntimeException | Error e) {
            throw failure(e);
        }
    }

    private RuntimeException failure(Throwable cause) {
        failure = cause instanceof TickException inFrame
                ? new TickException(
                        inFrame.method(),
                        inFrame.entity(),
                        clock.tickNumber(),
                        Objects.requireNonNull(inFrame.getCause()))
                : cause instanceof OutOfMemoryError full
                        ? Heap.noSpaceFor(CONTENTS, full)
                        : cause instanceof RuntimeException other ? other : new IllegalStateException(cause);
        lock.fail(failure);
        source.disconnect("The view failed: " + failure.getMessage());
        return failure;
    }

    /** The view's methods run inside its lock. Whoever has kept their {@link Frame} must take that, like the host. */
    private int ticksLeft(Entity entity, Class<?> component) {
        int type = typeRegistry().component(component);
        if (typeRegistry().factory(type) instanceof ComponentFactory<?> factory && factory.scope() == Scope.SERVER) {
            throw new IllegalArgumentException(
                    factory.name() + " has the scope SERVER, so no view gets its timer. Give it another scope.");
        }
        if (!lock.isHeld()) return entities.ticksLeft(entity, component);
        lock.checkOpen();
        return Math.max(0, view.world.timers().ticksLeft(Values.bitsOf(entity), type));
    }

    /** For tests and benchmarks: the bytes of all deltas so far. */
    public long deltaBytes() {
        return updates.deltaBytes();
    }

    public TypeRegistry typeRegistry() {
        return view.registry;
    }

    /** A reload gives it another. */
    public Store store() {
        return view.world.store();
    }

    /** Reads the present world, until the next reload. */
    public EntityReader reader() {
        lock.checkOpen();
        return view.entities;
    }

    /** A copy of the messages that the last frame took in. */
    public FrameBuffer received() {
        lock.enter();
        try {
            return updates.received().copy();
        } finally {
            lock.exit();
        }
    }

    @Override
    public Entities entities() {
        lock.checkOpen();
        return entities;
    }

    @Override
    public long tickNumber() {
        lock.enter();
        long number = clock.tickNumber();
        lock.exit();
        return number;
    }

    @Override
    public long droppedMessages() {
        lock.enter();
        long count = updates.droppedMessages();
        lock.exit();
        return count;
    }

    @Override
    public int player() {
        return source.player();
    }

    @Override
    public void send(Object message) {
        lock.checkOpen();
        sender.send(message);
    }

    @Override
    public Optional<String> disconnected() {
        String reason = source.disconnected();
        return reason == null || DevHooks.get().awaitsReload(this) ? Optional.empty() : Optional.of(reason);
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        lock.enter();
        closed = true;
        DevHooks.get().closed(this);
        try {
            // Disconnect first, so that input which the removal observers send does not reach the game.
            source.disconnect("The view was closed.");
            removeEverything();
        } finally {
            if (view.predictor != null) view.predictor.close();
            lock.closeFromWithin();
            lock.exit();
            view.free();
        }
    }

    /**
     * Removes every entity, so that observers can free what they hold. That is safe after the view's own code has
     * thrown, since the store is then still consistent.
     */
    private void removeEverything() {
        RuntimeException earlier = failure;
        if (!view.observesRemovals || (earlier != null && !isFromViewCode(earlier))) {
            return;
        }
        try {
            updates.removeReplicated();
            removeOwnEntities();
        } catch (TickException inObserver) {
            if (earlier == null) throw failure(inObserver);
            earlier.addSuppressed(inObserver);
        }
    }

    private void removeOwnEntities() {
        EntityIndex index = view.world.store().entities();
        for (int slot = 0; slot < index.slotLimit(); slot++) {
            if (!index.isMirrored(slot)) view.world.applier().destroy(index.handle(slot), RemovalCause.RESET);
        }
        view.schedule.observe();
    }

    private static boolean isFromViewCode(RuntimeException failure) {
        return failure instanceof TickException && !Heap.isFull(Objects.requireNonNull(failure.getCause()));
    }
}
