package dev.mecs.runtime.internal.net.server.save;

import dev.mecs.runtime.internal.net.protocol.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Limits how many of a server's saves are under way at once, and the heap that their snapshots take. One save may
 * always go alone. Rooms ask in each of their turns and never wait here.
 */
public final class SaveBudget {
    private static final int MAX_SAVES = 8;

    /**
     * A save that did not fit has priority for this long. A room asks at least twenty times a second, so after that it
     * has stopped asking.
     */
    private static final long PRIORITY_NANOS = 250_000_000;

    /** Syncing a file shows no progress, so it is given this long, and a second more for each MiB. */
    private static final long SYNC_NANOS = 60_000_000_000L;

    private static final long SYNC_NANOS_PER_BYTE = 1_000;

    /** Steps of this size around a circle leave points evenly spread, however many there are. */
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private final Scheduler clock;
    private double phase;
    private int saves;
    private long bytes;
    private @Nullable Object tooLarge;
    private long tooLargeAsked;
    private volatile long lastProgress;

    public SaveBudget(Scheduler clock) {
        this.clock = clock;
        lastProgress = clock.now();
    }

    /** From 0 to 1: where in each period a new room is to save, so that rooms do not all save at once. */
    synchronized double nextPhase() {
        phase = (phase + GOLDEN_RATIO) % 1;
        return phase;
    }

    /** Whether a snapshot of that size may be taken now. If so, {@link #release} must follow. */
    synchronized boolean tryAcquire(Object room, long size) {
        long now = clock.now();
        // Otherwise a steady stream of small saves could keep a large one waiting for ever.
        if (tooLarge != null && !tooLarge.equals(room) && now - tooLargeAsked < PRIORITY_NANOS) return false;
        Runtime runtime = Runtime.getRuntime();
        long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
        if (saves > 0 && bytes + size > free / 2) {
            tooLarge = room;
            tooLargeAsked = now;
            return false;
        }
        tooLarge = null;
        if (saves == MAX_SAVES) return false;
        saves++;
        bytes += size;
        progress();
        return true;
    }

    synchronized void release(long size) {
        saves--;
        bytes -= size;
        progress();
    }

    void progress() {
        lastProgress = clock.now();
    }

    /** Whether a save has got further within that time, or may still be syncing. */
    public synchronized boolean isMakingProgress(long nanos) {
        return clock.now() - lastProgress < nanos + (saves > 0 ? SYNC_NANOS + bytes * SYNC_NANOS_PER_BYTE : 0);
    }
}
