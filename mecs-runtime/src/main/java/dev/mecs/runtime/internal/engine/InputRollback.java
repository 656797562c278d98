package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.codec.ByteReader;
import dev.mecs.runtime.internal.codec.ByteWriter;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameRef;
import dev.mecs.runtime.internal.command.InputQueue;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.command.WorldState;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.recording.HistoryListener;
import dev.mecs.runtime.internal.replication.Publisher;
import dev.mecs.runtime.internal.schedule.Schedule;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a room's ticks so that a player's input whose interpreter throws leaves no trace. It keeps a checkpoint, and a
 * journal of the edits and the input since. When such an input throws, it restores the checkpoint, replays the journal,
 * and runs the tick again without that input. Views and lockstep peers see only the tick that succeeds.
 *
 * <p>A checkpoint is taken just before a tick that has input from a player, so a room without any pays nothing.
 */
final class InputRollback {
    /** A checkpoint lasts until the ticks since have taken this many times as long as it took, so it costs 5%. */
    private static final int TICK_TIME_PER_CHECKPOINT_TIME = 20;

    private static final int MIN_CHECKPOINT_SECONDS = 1;
    private static final int MAX_CHECKPOINT_SECONDS = 60;
    private static final int MAX_JOURNAL_BYTES = 4 << 20;

    /** Marks a tick in the journal. An edit has its repeat count in this place. */
    private static final int TICK = 0;

    private final World world;
    private final InputQueue inputQueue;
    private final Publisher publisher;
    private final HistoryListener history;
    private final Consumer<WorldState> restore;
    private final HostedSimulation.Host host;
    private final long ticksPerSecond;
    private final FrameRef frame = new FrameRef();

    private @Nullable WorldState checkpoint;
    private ByteWriter journal = new ByteWriter();
    private long tickNanosLeft;
    private long ticksUntilRetry;
    private boolean editsUnpublished;

    /** {@code restore} puts a state into the world, and tells nobody. */
    InputRollback(
            World world,
            Publisher publisher,
            HistoryListener history,
            Consumer<WorldState> restore,
            HostedSimulation.Host host) {
        this.world = world;
        inputQueue = world.inputQueue();
        this.publisher = publisher;
        this.history = history;
        this.restore = restore;
        this.host = host;
        ticksPerSecond = world.store().typeRegistry().game().ticksPerSecond();
    }

    void edited(FrameBuffer command, int times) {
        editsUnpublished = true;
        addToJournal(times, command);
    }

    /** Drops the checkpoint. The next tick with a player's input takes another. */
    void dropCheckpoint() {
        checkpoint = null;
        journal = new ByteWriter();
    }

    /** Runs one tick. It throws only what no player's input is to blame for. */
    void tick(Schedule schedule) {
        // A rollback tells the views nothing, so they must already have the state that it goes back to.
        if (editsUnpublished) {
            editsUnpublished = false;
            publisher.edited(world.finishedTick());
        }
        FrameBuffer input = inputQueue.hold();
        ticksUntilRetry--;
        if (checkpoint == null && ticksUntilRetry < 0 && isFromAnyPlayer(input)) {
            takeCheckpoint();
        }
        if (checkpoint == null) {
            schedule.tick();
        } else {
            tickFrom(checkpoint, schedule);
        }
    }

    private boolean isFromAnyPlayer(FrameBuffer input) {
        for (int at = 0; at < input.size(); at = frame.end()) {
            if (frame.at(input, at).player() != 0) return true;
        }
        return false;
    }

    private void takeCheckpoint() {
        try {
            // Twice the size, since saving the room needs as much and matters more.
            Heap.checkSpace(2 * StoreSummary.snapshotBytes(world.store()), "a checkpoint of the room");
            long start = System.nanoTime();
            checkpoint = world.save();
            tickNanosLeft = TICK_TIME_PER_CHECKPOINT_TIME * (System.nanoTime() - start);
        } catch (IllegalStateException heapFull) {
            ticksUntilRetry = MAX_CHECKPOINT_SECONDS * ticksPerSecond;
            host.checkpointFailed(heapFull);
        }
    }

    private void tickFrom(WorldState from, Schedule schedule) {
        long start = System.nanoTime();
        boolean done = false;
        while (!done) {
            done = tryTick(from, schedule);
        }
        tickNanosLeft -= System.nanoTime() - start;
        long seconds = (world.finishedTick() - from.tick()) / ticksPerSecond;
        if (seconds >= (tickNanosLeft > 0 ? MAX_CHECKPOINT_SECONDS : MIN_CHECKPOINT_SECONDS)) {
            dropCheckpoint();
        }
        addToJournal(TICK, inputQueue.taken());
    }

    /** Returns false if an input threw, and the tick is ready to be run again without it. */
    private boolean tryTick(WorldState from, Schedule schedule) {
        try {
            schedule.tick();
            return true;
        } catch (TickException failure) {
            int position = schedule.failedInput();
            int sender =
                    position < 0 ? 0 : frame.at(inputQueue.taken(), position).player();
            if (sender == 0) throw failure;
            FrameBuffer rest = without(sender, position, inputQueue.taken());
            rollBack(from, schedule);
            inputQueue.repeat(rest);
            host.inputFailed(sender, failure);
            return false;
        }
    }

    /** The sender is disconnected at that input, so its later ones go too. A tick so runs at most once per player. */
    private FrameBuffer without(int sender, int position, FrameBuffer input) {
        FrameBuffer rest = new FrameBuffer();
        for (int at = 0; at < input.size(); at = frame.end()) {
            if (frame.at(input, at).player() != sender || at < position) {
                rest.append(input, at, frame.end());
            }
        }
        return rest;
    }

    private void rollBack(WorldState from, Schedule schedule) {
        world.abandonTick();
        restore.accept(from);
        ByteReader entries = new ByteReader(journal.array(), 0, journal.size());
        while (entries.remaining() > 0) {
            int times = entries.upTo(Integer.MAX_VALUE);
            FrameBuffer frames = entries.frames();
            if (times == TICK) {
                inputQueue.repeat(frames);
                schedule.tick();
            }
            for (int i = 0; i < times; i++) {
                world.applier().apply(frame.at(frames, 0));
            }
        }
        publisher.rolledBack();
        history.rolledBack();
    }

    private void addToJournal(int times, FrameBuffer frames) {
        if (checkpoint == null) {
            return;
        }
        if (frames.size() > MAX_JOURNAL_BYTES - journal.size()) {
            dropCheckpoint();
            return;
        }
        try {
            journal.varint(times);
            journal.sized(frames);
        } catch (IllegalStateException heapIsFull) {
            dropCheckpoint();
        }
    }
}
