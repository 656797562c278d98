package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.PendingFrames;
import dev.mecs.runtime.internal.codec.SchemaCodec;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.history.History;
import dev.mecs.runtime.internal.history.HistoryData;
import dev.mecs.runtime.internal.history.Viewpoint;
import dev.mecs.runtime.internal.memory.Arena;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.query.QueryPlans;
import dev.mecs.runtime.internal.storage.ColumnSets;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.StoreData;
import dev.mecs.runtime.internal.storage.StoreLoader;
import dev.mecs.runtime.internal.timer.ComponentTimers;
import dev.mecs.runtime.internal.tracking.Checksum;
import dev.mecs.runtime.schema.Pending;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole state of a game: its entities, its timers and queues, its seeds and the number of its tick. It holds no
 * game code.
 */
public final class World {
    private final Store store;
    private final ComponentTimers timers;
    // Both are null in a view, and in a game that keeps no history. A predicted world has only the viewpoint.
    private final @Nullable History history;
    private final @Nullable Viewpoint viewpoint;
    private final ComponentListeners listeners;
    private final CommandApplier applier;
    private final QueryPlans queries;
    private final InputQueue inputQueue;
    private final CommandBuffer commandBuffer = new CommandBuffer();
    private final TimerQueue delayed = new TimerQueue();
    private final Origins origins = new Origins();
    private List<ObserverTracker> trackers = List.of();

    private @Nullable Checksum checksum;
    private Seeds seeds = Seeds.ZERO;
    private long tick;

    /** An empty world before its first tick. */
    public World(ColumnSets columnSets, Arena arena) {
        this(columnSets, arena, 0, new InputQueue(columnSets.typeRegistry()));
    }

    /** An empty world, as if that many ticks had passed. It takes its input from a queue which outlives it. */
    public World(ColumnSets columnSets, Arena arena, long tick, InputQueue inputQueue) {
        TypeRegistry typeRegistry = columnSets.typeRegistry();
        store = new Store(columnSets, arena);
        timers = new ComponentTimers(store);
        listeners = new ComponentListeners(store, timers);
        applier = new CommandApplier(store, timers, listeners, origins);
        this.inputQueue = inputQueue;
        boolean remembers = !typeRegistry.isView() && typeRegistry.hasHistory();
        history = remembers && !typeRegistry.isPrediction() ? new History(store, tick) : null;
        viewpoint = remembers ? new Viewpoint(store, history) : null;
        queries = new QueryPlans(store, viewpoint);

        this.tick = tick;
        timers.setFinishedTick(tick);
    }

    public Store store() {
        return store;
    }

    public ComponentTimers timers() {
        return timers;
    }

    /** The past of its components as it last caught up, or null if it keeps none. */
    public @Nullable History history() {
        return history;
    }

    /** The same, once it has taken in the last tick and the edits since. A tick that is running is left out. */
    public @Nullable History currentHistory() {
        if (history != null && !isMidTick()) history.catchUp(finishedTick());
        return history;
    }

    /** What {@code @AsSeen} reads go by, or null if there can be none. */
    public @Nullable Viewpoint viewpoint() {
        return viewpoint;
    }

    public CommandApplier applier() {
        return applier;
    }

    public QueryPlans queries() {
        return queries;
    }

    /** Input from outside. */
    public InputQueue inputQueue() {
        return inputQueue;
    }

    /** What the next tick will start with, and what the running one will send. */
    public CommandBuffer commandBuffer() {
        return commandBuffer;
    }

    public TimerQueue delayed() {
        return delayed;
    }

    public Seeds seeds() {
        return seeds;
    }

    public void setSeeds(Seeds value) {
        seeds = value;
    }

    public Origins origins() {
        return origins;
    }

    /** The tick that is running, or that failed. Between ticks it is the last. */
    public long tick() {
        return tick;
    }

    /** The last tick that ran to its end. The timers hold it, since they count from it. */
    public long finishedTick() {
        return timers.finishedTick();
    }

    /** Whether a tick has begun and not ended. Between calls, that means that it failed. */
    public boolean isMidTick() {
        return tick != finishedTick();
    }

    public void beginTick() {
        currentHistory();
        tick++;
        origins.beginTick();
    }

    public void endTick() {
        timers.setFinishedTick(tick);
    }

    /** Says that a tick was abandoned, whose writes may never be published. */
    public void abandonTick() {
        if (checksum != null) {
            checksum.reset();
        }
    }

    public long checksum() {
        // Made on first use, since it has every change reported to it from then on.
        if (checksum == null) {
            checksum = new Checksum(store);
        }
        History past = currentHistory();
        return checksum.value(timers.hash() + (past == null ? 0 : past.hash()));
    }

    /** Starts to track the components that a schedule observes. */
    public void startObserving(List<ObserverTracker> observed) {
        trackers = observed;
        listeners.track(observed);
        // The singletons are there from the start, and count as seen.
        for (ObserverTracker tracker : observed) {
            tracker.restore(new FrameBuffer());
        }
    }

    /** What observers have yet to see, as frames. */
    private FrameBuffer unobserved() {
        FrameBuffer frames = new FrameBuffer();
        saveUnobserved(frames);
        return frames;
    }

    /** Appends what the observers have yet to see. */
    public void saveUnobserved(FrameBuffer out) {
        store.publish();
        for (int i = 0; i < trackers.size(); i++) {
            trackers.get(i).save(out);
        }
    }

    /** The first of the queued commands, the input and the delayed loopbacks, in the order in which they are due. */
    public List<Pending> pending(int limit) {
        SchemaCodec schemaCodec = store.typeRegistry().schemaCodec();
        return Stream.of(
                        PendingFrames.stream(schemaCodec, delayedFrames(limit), PendingFrames.Queue.COMMANDS),
                        PendingFrames.stream(
                                schemaCodec,
                                Origins.appendWithout(commandBuffer.queued(), new FrameBuffer()),
                                PendingFrames.Queue.COMMANDS),
                        PendingFrames.stream(schemaCodec, inputQueue.save(), PendingFrames.Queue.INPUT))
                .flatMap(queue -> queue.limit(limit))
                .sorted(Comparator.comparingInt(Pending::delay))
                .limit(limit)
                .toList();
    }

    /** How many commands, inputs and loopbacks are waiting. */
    public int pendingCount() {
        return delayed.size() + PendingFrames.count(commandBuffer.queued()) + PendingFrames.count(inputQueue.save());
    }

    /** Up to that many of the delayed loopbacks, soonest first. */
    private FrameBuffer delayedFrames(int limit) {
        FrameBuffer frames = new FrameBuffer();
        delayed.save(tick, limit, frames);
        return frames;
    }

    /** A copy of everything but the input. */
    public WorldState save() {
        try {
            // Delayed loopbacks come first. Queued again in this order, all arrive as they would have.
            FrameBuffer queued = delayedFrames(Integer.MAX_VALUE);
            Origins.appendWithout(commandBuffer.queued(), queued);
            History past = currentHistory();
            return new WorldState(
                    seeds,
                    tick,
                    StoreData.of(store),
                    timers.save(),
                    past == null ? HistoryData.NONE : past.save(),
                    queued,
                    commandBuffer.sent().copy(),
                    unobserved());
        } catch (OutOfMemoryError full) {
            throw Heap.noSpaceFor("a snapshot of " + store.entities().size() + " entities", full);
        }
    }

    /** Takes a valid state of the same types, for which {@link StoreLoader#reserve} has passed. The input stays. */
    public void restore(WorldState state) {
        QueuedOrigins marks =
                origins.isFollowed() && state.tick() == tick ? QueuedOrigins.of(commandBuffer.queued()) : null;
        StoreLoader.restore(store, state.store());
        delayed.clear();
        seeds = state.seeds();
        resumeAt(state.tick(), state.queued(), state.sent(), state.unobserved());
        if (marks != null) marks.putBack(commandBuffer.queued());
        timers.restore(state.timers());
        if (history != null) history.restore(state.history(), tick);
        listeners.refresh();
    }

    /** Sets the tick's number and what waits for the next tick, once the store holds the state of that tick. */
    public void resumeAt(long number, FrameBuffer queued, FrameBuffer sent, FrameBuffer unobserved) {
        store.publish();
        for (int i = 0; i < trackers.size(); i++) {
            trackers.get(i).restore(unobserved);
        }
        commandBuffer.queued().clear();
        commandBuffer.queued().append(queued);
        commandBuffer.sent().clear();
        commandBuffer.sent().append(sent);
        tick = number;
        timers.setFinishedTick(tick);
    }
}
