package dev.mecs.runtime.internal.schedule;

import dev.mecs.runtime.TickReport;
import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.message.Inbox;
import dev.mecs.runtime.internal.store.Blend;
import dev.mecs.runtime.internal.store.Differences;
import dev.mecs.runtime.internal.store.Layers;
import dev.mecs.runtime.internal.store.Store;
import dev.mecs.runtime.internal.store.StoreImage;
import dev.mecs.runtime.internal.store.World;
import dev.mecs.runtime.schema.Pending;
import dev.mecs.runtime.spi.Trigger;
import java.util.ArrayList;
import java.util.List;

/** A game's state and the phases that advance it. Its caller sees to it that one thread at a time uses it. */
public final class Schedule {
    private final Context context;
    private final List<Routine> routines = new ArrayList<>();
    private final MessagePhase messages;
    private final ObserverPass observers;
    private final SystemsPhase systems;
    private final List<Blend> blends = new ArrayList<>();
    private Tally finished;
    private long finishedTick;
    private boolean profiled;

    public Schedule(Catalog catalog, Settings settings, Arena arena, Inbox inbox, long tick) {
        Layers layers = new Layers(catalog);
        ReadSources sources = new ReadSources(layers, settings.enabled());
        List<Differences.Memo> memos = ObserverPass.addMemos(layers, settings.enabled());
        Store store = new Store(layers, arena);
        List<Differences> observed = new ArrayList<>();
        for (Differences.Memo memo : memos) {
            observed.add(new Differences(store, memo));
        }
        for (Blend.Copies copies : sources.blends()) {
            blends.add(new Blend(store, copies));
        }
        context = new Context(new World(store, observed), settings, tick);
        for (int position : settings.enabled()) {
            routines.add(new Routine(context, position, sources));
        }
        messages = new MessagePhase(context, routines, inbox);
        observers = new ObserverPass(context, routines, observed);
        systems = new SystemsPhase(context, routines, sources);
        finished = new Tally(catalog.game().methods().size());
        finishedTick = tick;
    }

    public World world() {
        return context.world;
    }

    /** What a view's {@code @Interpolated} reads need. Callers do not change the list. */
    public List<Blend> blends() {
        return blends;
    }

    /** What the last tick sent. */
    public FrameBuffer sent() {
        return finished.sent;
    }

    /** Runs the observers outside a tick, as a view does after each delta. */
    public void observe() {
        observers.run();
    }

    /** For a view, which interprets each tick's messages before it takes in the next tick. */
    public MessagePhase messages() {
        return messages;
    }

    public long tickNumber() {
        return finishedTick;
    }

    public TickReport report() {
        return new Report(context.store.catalog(), finishedTick, finished);
    }

    /** Runs the start-up methods. What they send goes out with the first tick. */
    public void start() {
        for (Routine routine : routines) {
            if (routine.method.trigger() instanceof Trigger.AtStartup) {
                new Handler(routine).tryCall(0, null);
            }
        }
        publishTally();
    }

    /** Starts or stops measuring, between ticks. */
    public void profile(boolean on) {
        if (on != profiled) {
            profiled = on;
            systems.trace(on);
        }
    }

    public void tick() {
        TickEvent event = FlightRecording.wantsTicks() ? new TickEvent() : null;
        if (event != null) {
            event.begin();
        }
        if (profiled) {
            Profile profile = new Profile(finished.visited.length);
            context.tally.profile = profile;
            long start = System.nanoTime();
            runPhases();
            profile.tickNanos = System.nanoTime() - start;
        } else {
            runPhases();
        }
        if (event != null) {
            event.finish(context, finished);
        }
    }

    private void runPhases() {
        context.tick++;
        messages.run();
        observers.run();
        systems.run();
        context.tally.sent.takeFrom(context.outbox.sent());
        publishTally();
    }

    /** Whether a frame of a stack is that of a thread which shares a tick's work with others. */
    public static boolean isSharedWork(StackTraceElement frame) {
        return frame.getClassName().equals(Crew.class.getName());
    }

    /** After a tick has thrown: where the input that was being interpreted starts in the tick's input, or else -1. */
    public int failedInput() {
        return messages.failedInput();
    }

    /** The first of the queued commands, the input and the delayed loopbacks, in the order in which they are due. */
    public List<Pending> pending(int limit) {
        return messages.pending(limit);
    }

    public State save() {
        try {
            return new State(
                    context.seed,
                    context.tick,
                    StoreImage.of(context.store),
                    messages.save(),
                    context.outbox.sent().copy(),
                    context.world.unobserved());
        } catch (OutOfMemoryError full) {
            throw Heap.noRoomFor("a snapshot of " + context.store.entities().size() + " entities", full);
        }
    }

    /** Takes a valid state of the same types, for which {@link World#reserve} has passed. */
    public void restore(State state) {
        systems.restore(context.tick != finishedTick);
        context.world.restore(state.store(), state.unobserved());
        messages.restore(state.queued());
        context.outbox.sent().clear();
        context.outbox.sent().append(state.sent());
        context.seed = state.seed();
        context.tick = state.tick();
        context.tally.clear();
        publishTally();
    }

    private void publishTally() {
        Tally next = finished;
        finished = context.tally;
        finishedTick = context.tick;
        next.clear();
        context.tally = next;
    }
}
