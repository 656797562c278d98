package dev.mecs.runtime.internal.store;

import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one call at a time into a simulation or a view, and none after it is closed. All access to off-heap memory
 * happens between {@link #enter} and {@link #exit}, which keeps the guard reachable; so the memory may be freed when it
 * no longer is.
 *
 * <p>A second thread is refused, unless one of the two is a <i>visitor</i>, which waits and is waited for, or the guard
 * is shared.
 */
public final class Guard {
    // The state is the holder's thread id above these two bits. With the id in a second field, a thread could take
    // another's new call for its own.
    private static final long IN_CALL = 1;
    private static final long VISITING = 2;
    private static final int ID_SHIFT = 2;
    private static final long FREE = 0;

    private static final long POLL_NANOS = 50_000;

    private final String noun;
    private final String afterFailure;
    private final AtomicLong state = new AtomicLong();
    private final ReentrantLock queue = new ReentrantLock(true);
    private volatile boolean wanted;
    private volatile boolean shared;
    private volatile boolean closed;
    private @Nullable Throwable failure;

    private Guard(String noun, String afterFailure) {
        this.noun = noun;
        this.afterFailure = afterFailure;
    }

    public static Guard ofSimulation() {
        return new Guard(
                "simulation",
                "a tick or an edit, so it can be read but not ticked, saved or edited. Restore a snapshot, or fix"
                        + " the cause and build a new one");
    }

    public static Guard ofView() {
        return new Guard("view", "a frame, so it can be read but not updated. Fix the cause and build a new one");
    }

    public void enter() {
        acquire();
        if (closed) {
            exit();
            checkOpen();
        }
    }

    /** Enters a call that ticks or edits, which is refused after a failure. */
    public void enterToChange() {
        enter();
        Throwable cause = failure;
        if (cause != null) {
            exit();
            throw new IllegalStateException(
                    "This " + noun + " stopped halfway through " + afterFailure + ": " + cause.getMessage(), cause);
        }
    }

    @SuppressWarnings("ReachabilityFenceUsage") // Callers call this from their finally blocks.
    public void exit() {
        long held = state.getPlain();
        state.setRelease((held & VISITING) == 0 ? FREE : held - IN_CALL);
        Reference.reachabilityFence(this);
    }

    /** Waits for the present call to end, and keeps every other thread waiting while the action runs on this one. */
    public <T> T visit(Supplier<T> action) {
        if (state.get() == callerAs(VISITING)) {
            return action.get();
        }
        awaitTurn(VISITING);
        try {
            checkOpen();
            return action.get();
        } finally {
            state.set(FREE);
            queue.unlock();
        }
    }

    /** From now on every thread waits for its turn, as visitors do. */
    public void share() {
        shared = true;
    }

    /** Whether a thread is waiting, which a long call should let in. */
    public boolean isWanted() {
        return wanted;
    }

    /** Whether this thread is in a call or a visit. */
    public boolean isHeld() {
        return holder() == Thread.currentThread().getId();
    }

    /** The id of the thread that is in a call or a visit, or 0. */
    long holder() {
        return state.get() >>> ID_SHIFT;
    }

    private static long callerAs(long role) {
        return Thread.currentThread().getId() << ID_SHIFT | role;
    }

    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException("This " + noun + " is closed. Use it before close(), or build a new one.");
        }
    }

    /** Whether it is neither closed nor failed. The caller has entered or is visiting. */
    public boolean isHealthy() {
        return !closed && failure == null;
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
        if (wanted || !state.compareAndSet(FREE, callerAs(IN_CALL))) {
            acquireBesideOthers();
        }
    }

    private void acquireBesideOthers() {
        long now = state.get();
        if (now == callerAs(VISITING)) {
            state.set(now | IN_CALL);
        } else if (now != FREE && (now & VISITING) == 0 && !shared) {
            throw inUse();
        } else {
            awaitTurn(IN_CALL);
            queue.unlock();
        }
    }

    /** Returns with the queue locked. A visitor keeps it so, and others then sleep instead of polling. */
    private void awaitTurn(long role) {
        if (isHeld()) {
            throw inUse();
        }
        // Every room's every tick comes here, so the table that all simulations share is only for real waits.
        if (!queue.hasQueuedThreads() && queue.tryLock()) {
            if (state.compareAndSet(FREE, callerAs(role))) return;
            queue.unlock();
        }
        Waits.begin(this);
        queue.lock();
        wanted = true;
        while (!state.compareAndSet(FREE, callerAs(role))) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        wanted = false;
        Waits.end();
    }

    private IllegalStateException inUse() {
        return new IllegalStateException(
                "This " + noun + " is already in use, by another thread or by the code that called this."
                        + " Drive it from one thread at a time, use submit, send or betweenTicks from"
                        + " other threads, and give game methods what they need as parameters.");
    }
}
