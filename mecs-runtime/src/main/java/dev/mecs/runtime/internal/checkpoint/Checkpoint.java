package dev.mecs.runtime.internal.checkpoint;

import dev.mecs.runtime.internal.change.ChangeCursor;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.command.World;
import dev.mecs.runtime.internal.history.History;
import dev.mecs.runtime.internal.memory.Heap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A state of a {@link World} to go back to, without its input. A world has at most one. It costs nothing until it is
 * first kept, which copies the world to the heap. From then on, keeping and going back copy only what has changed.
 *
 * <p>Going back wakes the rows that it changes, and whatever was awake at the checkpoint. Everything else would do
 * nothing now, as it would have done nothing then. Copies for {@code @Previous} and derived resources are not kept:
 * they follow the changes, as they follow an edit.
 *
 * <p>Its memory is not counted against the simulation's limit, since a spawn would then succeed or fail depending on
 * whether there is a checkpoint. It must be dropped before the world is restored or gets another schedule.
 */
public final class Checkpoint {
    static final String NAME = "a checkpoint of the simulation";

    private final World world;
    private @Nullable Kept kept;

    private static final class Kept {
        final KeptStore store;
        final FrameBuffer queued = new FrameBuffer();
        final FrameBuffer sent = new FrameBuffer();
        final FrameBuffer unobserved = new FrameBuffer();
        long tick;

        Kept(World world) {
            store = new KeptStore(world.store());
        }
    }

    public Checkpoint(World world) {
        this.world = world;
    }

    public boolean isKept() {
        return kept != null;
    }

    /**
     * Keeps the present state, between two ticks, in place of the last.
     *
     * @throws IllegalStateException if the heap is too full. Nothing is kept then, and the world is as it was
     */
    public void keep() {
        try {
            if (kept == null) kept = new Kept(world);
            keepIn(kept);
        } catch (OutOfMemoryError full) {
            drop();
            throw Heap.noSpaceFor(NAME, full);
        } catch (IllegalStateException refusal) {
            drop();
            throw refusal;
        }
    }

    private void keepIn(Kept state) {
        state.store.keep();
        List<ChangeCursor<?>> cursors = world.store().workCursors();
        for (int i = 0; i < cursors.size(); i++) {
            cursors.get(i).keep();
        }
        History history = world.currentHistory();
        if (history != null) history.keep(true);
        world.timers().keep(true);
        world.delayed().keep();
        state.queued.clear();
        state.queued.append(world.commandBuffer().queued());
        state.sent.clear();
        state.sent.append(world.commandBuffer().sent());
        state.unobserved.clear();
        world.saveUnobserved(state.unobserved);
        state.tick = world.tick();
    }

    /** Goes back to the state that is kept, which stays. After a tick that failed it visits every row. */
    public void goBack() {
        Kept state = Objects.requireNonNull(kept);
        state.store.goBack(world.isMidTick());
        List<ChangeCursor<?>> cursors = world.store().workCursors();
        for (int i = 0; i < cursors.size(); i++) {
            cursors.get(i).wakeKept();
        }
        History history = world.history();
        if (history != null) history.goBack();
        world.timers().goBack();
        world.delayed().goBack();
        world.resumeAt(state.tick, state.queued, state.sent, state.unobserved);
    }

    /** Forgets the state, if one is kept, and stops following the world. */
    public void drop() {
        if (kept != null) {
            kept.store.close();
            kept = null;
            History history = world.history();
            if (history != null) history.keep(false);
            world.timers().keep(false);
            world.delayed().dropKept();
        }
    }
}
