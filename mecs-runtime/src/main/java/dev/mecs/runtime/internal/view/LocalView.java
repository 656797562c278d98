package dev.mecs.runtime.internal.view;

import dev.mecs.runtime.Frame;
import dev.mecs.runtime.TickException;
import dev.mecs.runtime.View;
import dev.mecs.runtime.ViewInput;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.message.Inbox;
import dev.mecs.runtime.internal.schedule.Schedule;
import dev.mecs.runtime.internal.schedule.Settings;
import dev.mecs.runtime.internal.store.EntityReader;
import dev.mecs.runtime.internal.store.Guard;
import dev.mecs.runtime.internal.store.Replica;
import dev.mecs.runtime.internal.store.Scope;
import dev.mecs.runtime.spi.ViewDescriptor;
import java.lang.ref.Cleaner;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** A {@link View}: a {@link Schedule} whose ticks are frames, over a store that deltas keep up to date. */
public final class LocalView implements View {
    private static final String CONTENTS = "what this view sees";

    private final Guard guard = Guard.ofView();
    private final Cleaner.Cleanable memory;
    private final Inbox inbox;
    private final Schedule schedule;
    private final FrameClock clock;
    private final InputSender sender;
    private final DeltaHeader header = new DeltaHeader();
    private final DeltaReader reader;
    private final EntityReader entities;
    private final ByteWriter deltas = new ByteWriter();
    private final FrameBuffer messages = new FrameBuffer();
    private final ByteReader bytes = new ByteReader(new byte[0], 0, 0);

    private boolean delivered;
    private long deltaBytes;

    /** Sets the view up, and only then connects it, so that a faulty one never becomes a player. */
    public LocalView(ViewDescriptor view, Map<Class<?>, Object> resources, long memoryLimit, Supplier<Feed> connect) {
        Catalog catalog = Catalog.ofView(view.contents());
        Arena arena = new Arena(memoryLimit);
        memory = arena.freeWith(guard);
        inbox = new Inbox(catalog);
        clock = new FrameClock(view.contents().ticksPerSecond());
        sender = new InputSender(catalog, view.gameRecords());
        Map<Class<?>, Object> given = new HashMap<>(resources);
        given.put(Frame.class, clock);
        given.put(ViewInput.class, sender);
        guard.enter();
        try {
            schedule = new Schedule(catalog, Settings.ofView(view.contents(), given), arena, inbox, 0);
            entities = new EntityReader(
                    schedule.world(), Scope.ofHost(schedule.world().store(), guard));
            sender.connect(connect.get());
            reader = new DeltaReader(
                    catalog,
                    new Replica(schedule.world(), schedule.blends()),
                    view.gameRecords(),
                    sender.feed().isTrusted());
            start();
        } catch (RuntimeException | Error e) {
            memory.clean();
            throw e;
        } finally {
            guard.exit();
        }
    }

    private void start() {
        try {
            sender.feed().receive(deltas, messages);
            applyDeltas(false);
        } catch (OutOfMemoryError full) {
            throw Heap.noRoomFor(CONTENTS, full);
        }
        sender.feed().accept();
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
        guard.enterToChange();
        try {
            // They stay until the next frame, for a mirror. Those that came with the start wait for the first.
            if (delivered) messages.clear();
            delivered = true;
            sender.feed().receive(deltas, messages);
            applyDeltas(true);
            mix(clock.advance(frameSeconds, header.speed()));
            if (!messages.isEmpty()) {
                inbox.add(messages);
            }
            schedule.tick();
        } catch (RuntimeException | Error e) {
            throw failure(e);
        } finally {
            guard.exit();
        }
    }

    private RuntimeException failure(Throwable cause) {
        RuntimeException failure = cause instanceof TickException inFrame
                ? new TickException(
                        inFrame.method(),
                        inFrame.entity(),
                        clock.tickNumber(),
                        Objects.requireNonNull(inFrame.getCause()))
                : cause instanceof OutOfMemoryError full
                        ? Heap.noRoomFor(CONTENTS, full)
                        : cause instanceof RuntimeException other ? other : new IllegalStateException(cause);
        guard.fail(failure);
        sender.feed().disconnect("The view failed: " + failure.getMessage());
        return failure;
    }

    // Observers run after each delta: an entity that left and came back has lost its view components, and is new.
    private void applyDeltas(boolean observe) {
        deltaBytes += deltas.size();
        bytes.wrap(deltas.array(), 0, deltas.size());
        while (bytes.remaining() > 0) {
            header.read(bytes);
            boolean continues = header.continues();
            if (header.kind() == DeltaKind.RESET) {
                reader.destroyBetween(0, Integer.MAX_VALUE);
                observe(observe);
            } else if (continues && header.tick() != clock.tickNumber()) {
                shiftBlends();
            }
            reader.applyBody(bytes, header.kind());
            clock.arrived(header.tick(), continues);
            if (!continues) {
                shiftBlends();
            }
            observe(observe);
        }
        deltas.clear();
    }

    private void observe(boolean started) {
        if (started) {
            schedule.observe();
        }
    }

    private void shiftBlends() {
        schedule.world().store().publish();
        for (int i = 0; i < schedule.blends().size(); i++) {
            schedule.blends().get(i).shift();
        }
    }

    private void mix(double share) {
        for (int i = 0; i < schedule.blends().size(); i++) {
            schedule.blends().get(i).mix(share);
        }
    }

    /** For tests and benchmarks: the bytes of all deltas so far. */
    public long deltaBytes() {
        return deltaBytes;
    }

    public Catalog catalog() {
        return schedule.world().store().catalog();
    }

    /** A copy of the messages that the last frame took in. */
    public FrameBuffer received() {
        guard.enter();
        try {
            return delivered ? messages.copy() : new FrameBuffer();
        } finally {
            guard.exit();
        }
    }

    @Override
    public EntityReader entities() {
        guard.checkOpen();
        return entities;
    }

    @Override
    public long tickNumber() {
        guard.enter();
        long number = clock.tickNumber();
        guard.exit();
        return number;
    }

    @Override
    public int player() {
        return sender.player();
    }

    @Override
    public void send(Object message) {
        guard.checkOpen();
        sender.send(message);
    }

    @Override
    public Optional<String> disconnected() {
        return Optional.ofNullable(sender.feed().disconnected());
    }

    @Override
    public void close() {
        guard.close();
        sender.feed().disconnect("The view was closed.");
        memory.clean();
    }
}
