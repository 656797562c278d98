package dev.mecs.runtime.internal.store;

import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Lets one call at a time into a simulation, and none after it is closed. All access to off-heap memory happens between
 * {@link #enter} and {@link #exit}, which keeps the guard reachable; so the memory may be freed when it no longer is.
 */
public final class Guard {
    private final AtomicBoolean busy = new AtomicBoolean();
    private volatile boolean closed;
    private @Nullable Throwable failure;

    public void enter() {
        acquire();
        if (closed) {
            exit();
            checkOpen();
        }
    }

    /** Enters a call that ticks or edits, which a failed simulation refuses. */
    public void enterToChange() {
        enter();
        Throwable cause = failure;
        if (cause != null) {
            exit();
            throw new IllegalStateException(
                    "This simulation stopped halfway through a tick, so it can be read but not ticked, saved or"
                            + " edited. Restore a snapshot, or fix the cause and build a new one: "
                            + cause.getMessage(),
                    cause);
        }
    }

    @SuppressWarnings("ReachabilityFenceUsage") // Callers call this from their finally blocks.
    public void exit() {
        busy.setRelease(false);
        Reference.reachabilityFence(this);
    }

    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException("This simulation is closed. Use it before close(), or build a new one.");
        }
    }

    public void fail(Throwable cause) {
        failure = cause;
    }

    public void recover() {
        failure = null;
    }

    /** Closes it during a call, which then exits as usual. */
    public void closeFromWithin() {
        closed = true;
    }

    public void close() {
        acquire();
        closed = true;
        exit();
    }

    private void acquire() {
        if (!busy.compareAndSet(false, true)) {
            throw new IllegalStateException(
                    "This simulation is already in use, by another thread or by the tick that called this"
                            + " code. Drive it from one thread at a time, use submit from other threads, and give"
                            + " game methods what they need as parameters.");
        }
    }
}
