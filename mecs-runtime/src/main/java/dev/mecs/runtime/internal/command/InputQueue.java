package dev.mecs.runtime.internal.command;

import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;
import dev.mecs.runtime.internal.codec.TypeRegistry;
import dev.mecs.runtime.internal.dev.DevHooks;
import java.util.function.UnaryOperator;

/**
 * The messages that players and the host have submitted for the next tick, in order of arrival. Any thread may add to
 * it.
 */
public final class InputQueue {
    private TypeRegistry types;
    private FrameWriter writer;
    private final FrameBuffer arriving = new FrameBuffer();
    private final FrameBuffer taken = new FrameBuffer();
    private boolean held;
    private long additions;
    // Whether the host has submitted some of what is waiting.
    private boolean fromHost;

    // Spares an idle tick the lock.
    private volatile boolean waiting;

    public InputQueue(TypeRegistry typeRegistry) {
        types = typeRegistry;
        writer = new FrameWriter(typeRegistry);
    }

    public synchronized void add(int player, Object message) {
        writer.message(arriving, player, 0, DevHooks.get().toGame(message, types.game()));
        waiting = true;
        additions++;
    }

    /** Adds a message of the host's, which {@link #replace} will not discard. */
    public synchronized void submit(int player, Object message) {
        add(player, message);
        fromHost = true;
    }

    /** Everything that has arrived. It is valid until the next call. */
    public FrameBuffer take() {
        if (held) {
            held = false;
            return taken;
        }
        taken.clear();
        if (waiting) {
            synchronized (this) {
                taken.takeFrom(arriving);
                waiting = false;
                fromHost = false;
            }
        }
        return taken;
    }

    /** Takes everything that has arrived, and has the next {@link #take} give just that. */
    public FrameBuffer hold() {
        take();
        held = true;
        return taken;
    }

    /** Has the next {@link #take} give these frames. What has arrived meanwhile waits for the one after. */
    public void repeat(FrameBuffer frames) {
        taken.clear();
        taken.append(frames);
        held = true;
    }

    /** Has what the last {@link #take} gave wait again, ahead of all that has arrived since. */
    public synchronized void putBack() {
        FrameBuffer all = taken.copy();
        all.append(arriving);
        restore(all);
    }

    /** How often something has been added. */
    public synchronized long additions() {
        return additions;
    }

    /** What the last {@link #take} gave. */
    public FrameBuffer taken() {
        return taken;
    }

    /** Adds frames that have been checked. */
    public synchronized void add(FrameBuffer frames) {
        arriving.append(frames);
        waiting = true;
        additions++;
    }

    /** A copy of what is waiting. */
    public synchronized FrameBuffer save() {
        return arriving.copy();
    }

    /** Has the next tick take just these frames, which are a recording's or a lockstep server's. */
    public synchronized void replace(FrameBuffer frames) {
        if (fromHost) {
            throw new IllegalStateException(
                    "Input was submitted to a simulation that plays only a recording's or a server's."
                            + " In a replay, call seek to drop it, or tick the simulation itself."
                            + " In lockstep, send it from the view.");
        }
        restore(frames);
    }

    /** Replaces what is waiting with frames that have been checked. */
    public synchronized void restore(FrameBuffer frames) {
        held = false;
        fromHost = false;
        arriving.clear();
        add(frames);
    }

    /** Goes over to a reloaded game's types. If converting what is waiting throws, nothing has changed. */
    public synchronized void retype(TypeRegistry next, UnaryOperator<FrameBuffer> convert) {
        restore(convert.apply(arriving.copy()));
        types = next;
        writer = new FrameWriter(next);
    }
}
