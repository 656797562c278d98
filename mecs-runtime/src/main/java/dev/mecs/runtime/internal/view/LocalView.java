package dev.mecs.runtime.internal.view;

import dev.mecs.annotations.Scope;
import dev.mecs.runtime.Entity;
import dev.mecs.runtime.Frame;
import dev.mecs.runtime.RemovalCause;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.query.AccessScope;
import dev.mecs.runtime.internal.query.EntityReader;
import dev.mecs.runtime.internal.replication.UpdateSource;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.schedule.setup.InterpolatedCopies;
import dev.mecs.runtime.internal.schedule.setup.Settings;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.EntityIndex;
import dev.mecs.runtime.internal.tracking.PreviousValues;
import dev.mecs.runtime.spi.ComponentFactory;
import dev.mecs.runtime.spi.Trigger;
import dev.mecs.runtime.spi.Values;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link View}: a world that deltas keep up to date, and a {@link Schedule} whose ticks are frames. It
 * reaches the simulation only through its {@link UpdateSource}.
 */
public final class LocalView implements View {
    private static final String CONTENTS = "what this view sees";

    private final SimulationLock lock = SimulationLock.ofView();
    private final Cleaner.Cleanable memory;
    private final World world;
    private final List<Interpolator> interpolators = new ArrayList<>();
    private final List<PreviousValues> confirmedCopies = new ArrayList<>();
    private final @Nullable Predictor predictor;
    private final Schedule schedule;
    private final FrameClock clock;
    private final InputSender sender;
    private final UpdateSource source;
    private final UpdateApplier updates;
    private final EntityReader entities;
    private final boolean observesRemovals;
    private volatile boolean closed;
    private @Nullable RuntimeException failure;

    /** Sets the view up, and only then connects it, so that a faulty one never becomes a player. */
    public LocalView(
            ViewDescriptor view,
            Map<Class<?>, Object> resources,
            long memoryLimit,
            Supplier<UpdateSource> connect,
            @Nullable Predictor predictor) {
        this.predictor = predictor;
        TypeRegistry registry = TypeRegistry.ofView(view.contents());
        Arena arena = new Arena(memoryLimit);
        memory = arena.freeWith(lock);
        clock = new FrameClock(view.contents().ticksPerSecond(), this::ticksLeft);
        sender = new InputSender(registry, view.gameRecords());
        observesRemovals = view.contents().methods().stream()
                .anyMatch(method -> method.trigger() instanceof Trigger.OnDifference observer
                        && observer.difference() == Trigger.Difference.REMOVED);
        Map<Class<?>, Object> given = new HashMap<>(resources);
        given.put(Frame.class, clock);
        given.put(ViewInput.class, sender);
        lock.enter();
        try {
            world = new World(registry, arena, 0, 0);
            world.timers().follow(clock::tickNumber);
            schedule = new Schedule(world, Settings.ofView(view.contents(), given));
            for (InterpolatedCopies copies : schedule.interpolated()) {
                interpolators.add(new Interpolator(world.store(), copies));
            }
            for (ColumnSet copy : schedule.confirmed()) {
                confirmedCopies.add(new PreviousValues(world.store(), copy));
            }
            entities = new EntityReader(world.queries(), world.timers(), AccessScope.ofHost(world.store(), lock));
            source = connect.get();
            sender.connect(source);
            if (predictor != null) {
                predictor.start(new Predictor.Target(
                        world,
                        schedule,
                        new EntityMirror(world, interpolators),
                        interpolators,
                        clock::ticksAhead,
                        source.player()));
            }
            updates = new UpdateApplier(world, schedule, interpolators, clock, source, predictor, view.gameRecords());
            start();
        } catch (RuntimeException | Error e) {
            memory.clean();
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
            schedule.start();
        } catch (RuntimeException | Error e) {
            throw failure(e);
        }
    }

    @Override
    public void update(double frameSeconds) {
        if (!(frameSeconds >= 0) || Double.isInfinite(frameSeconds)) {
            throw new IllegalArgumentException("A frame cannot take " + frameSeconds + " seconds. Give 0 or more.");
        }
        lock.enterToChange();
        try {
            clock.beginFrame(frameSeconds);
            FrameBuffer messages = updates.applyAll();
            if (predictor != null) predictor.advance(frameSeconds, updates.received());
            mix(clock.advance(frameSeconds, updates.speed()));
            fillConfirmedCopies();
            if (predictor != null) predictor.fillCopies();
            if (!messages.isEmpty()) {
                world.inputQueue().add(messages);
            }
            schedule.tick();
        } catch (RuntimeException | Error e) {
            throw failure(e);
        } finally {
            lock.exit();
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
        return Math.max(0, world.timers().ticksLeft(Values.bitsOf(entity), type));
    }

    private void mix(double share) {
        for (int i = 0; i < interpolators.size(); i++) {
            interpolators.get(i).mix(share, clock.span());
            world.queries().indexes().invalidate(interpolators.get(i).blended());
        }
    }

    private void fillConfirmedCopies() {
        if (!confirmedCopies.isEmpty()) {
            world.store().publish();
            confirmedCopies.forEach(PreviousValues::refresh);
        }
    }

    /** For tests and benchmarks: the bytes of all deltas so far. */
    public long deltaBytes() {
        return updates.deltaBytes();
    }

    public TypeRegistry typeRegistry() {
        return world.store().typeRegistry();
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
    public EntityReader entities() {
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
        return Optional.ofNullable(source.disconnected());
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        lock.enter();
        closed = true;
        try {
            // Disconnect first, so that input which the removal observers send does not reach the game.
            source.disconnect("The view was closed.");
            removeEverything();
        } finally {
            if (predictor != null) predictor.close();
            lock.closeFromWithin();
            lock.exit();
            memory.clean();
        }
    }

    /**
     * Removes every entity, so that observers can free what they hold. That is safe after the view's own code has
     * thrown, since the store is then still consistent.
     */
    private void removeEverything() {
        RuntimeException earlier = failure;
        if (!observesRemovals || (earlier != null && !isFromViewCode(earlier))) {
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
        EntityIndex index = world.store().entities();
        for (int slot = 0; slot < index.slotLimit(); slot++) {
            if (!index.isMirrored(slot)) world.applier().destroy(index.handle(slot), RemovalCause.RESET);
        }
        schedule.observe();
    }

    private static boolean isFromViewCode(RuntimeException failure) {
        return failure instanceof TickException && !Heap.isFull(Objects.requireNonNull(failure.getCause()));
    }
}
