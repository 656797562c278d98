package dev.mecs.runtime.internal.message;

import dev.mecs.runtime.internal.codec.Catalog;
import dev.mecs.runtime.internal.codec.FrameBuffer;
import dev.mecs.runtime.internal.codec.FrameWriter;

/** Input from outside, in order of arrival. Any thread may add to it. */
public final class Inbox {
    private final FrameWriter writer;
    private final FrameBuffer arriving = new FrameBuffer();
    private final FrameBuffer taken = new FrameBuffer();
    // Spares an idle tick the lock.
    private volatile boolean waiting;

    public Inbox(Catalog catalog) {
        writer = new FrameWriter(catalog);
    }

    public synchronized void add(int player, Object message) {
        writer.message(arriving, player, 0, message);
        waiting = true;
    }

    /** Everything that has arrived. It is valid until the next call. */
    public FrameBuffer take() {
        taken.clear();
        if (waiting) {
            synchronized (this) {
                taken.takeFrom(arriving);
                waiting = false;
            }
        }
        return taken;
    }

    /** What the last {@link #take} gave. */
    public FrameBuffer taken() {
        return taken;
    }

    /** Adds frames that have been checked. */
    public synchronized void add(FrameBuffer frames) {
        arriving.append(frames);
        waiting = true;
    }

    /** A copy of what is waiting. */
    public synchronized FrameBuffer save() {
        return arriving.copy();
    }

    /** Replaces what is waiting with frames that have been checked. */
    public synchronized void restore(FrameBuffer frames) {
        arriving.clear();
        add(frames);
    }
}
