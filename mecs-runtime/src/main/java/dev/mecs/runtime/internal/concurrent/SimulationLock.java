package dev.mecs.runtime.internal.concurrent;

import java.lang.ref.Reference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one call at a time into a simulation or a view, and none after it is closed. All access to off-heap memory
 * happens between {@link #enter} and {@link #exit}, which keeps this lock reachable; so the memory may be freed once it
 * no longer is.
 *
 * <p>Two threads in plain calls are a mistake, so the second is refused, unless the lock is {@linkplain #share shared}.
 * A thread that {@linkplain #runExclusively runs an action exclusively} waits for others, and they wait for it.
 */
public final class SimulationLock {
    private final String noun;
    private final String afterFailure;

    /** Held during a call, and during an exclusive action. */
    private final OwnedLock access = new OwnedLock();

    /**
     * Held by a thread that waits for {@link #access}, and throughout an exclusive action. So a thread that has this
     * one, and finds {@link #access} taken, knows that a plain call has it.
     */
    private final ReentrantLock queue = new ReentrantLock(true);

    private volatile boolean shared;
    private volatile boolean closed;
    private boolean inCall;
    private @Nullable Throwable failure;

    private static final class OwnedLock extends ReentrantLock {
        private static final long serialVersionUID = 1;

        @Nullable
        Thread owner() {
            return getOwner();
        }
    }

    private SimulationLock(String noun, String afterFailure) {
        this.noun = noun;
        this.afterFailure = afterFailure;
    }

    public static SimulationLock ofSimulation() {
        return new SimulationLock(
                "simulation",
                "a tick or an edit, so it can be read but not ticked, saved or edited. Restore a snapshot, or fix"
                        + " the cause and build a new one");
    }

    public static SimulationLock ofView() {
        return new SimulationLock(
                "view", "a frame, so it can be read but not updated. Fix the cause and build a new one");
    }

    /** Begins a call. Calls do not nest. */
    public void enter() {
        beginCall();
        if (closed) {
            exit();
            checkOpen();
        }
    }

    /** Begins a call that ticks or edits, which is refused after a failure. */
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
        inCall = false;
        access.unlock();
        Reference.reachabilityFence(this);
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller's finally block calls exit.
    private void beginCall() {
        if (isHeld()) {
            if (inCall) throw inUse();
            access.lock();
        } else if (isWanted() || !access.tryLock()) {
            awaitTurn(shared);
            queue.unlock();
        }
        inCall = true;
    }

    /** Waits for the present call to end, and keeps every other thread waiting while the action runs on this one. */
    public <T> T runExclusively(Supplier<T> action) {
        if (isHeld()) {
            if (inCall) throw inUse();
            return action.get();
        }
        awaitTurn(true);
        try {
            checkOpen();
            return action.get();
        } finally {
            access.unlock();
            queue.unlock();
        }
    }

    /** Returns with both locks, or throws with neither. */
    @SuppressWarnings("LockNotBeforeTry") // The callers unlock.
    private void awaitTurn(boolean waitForPlainCalls) {
        // Every room's every tick comes here, so the detector that all simulations share is only for real waits.
        if (!queue.hasQueuedThreads() && queue.tryLock()) {
            if (access.tryLock()) return;
            queue.unlock();
            if (!waitForPlainCalls) throw inUse();
        }
        DeadlockDetector.begin(this);
        try {
            queue.lock();
            if (waitForPlainCalls) {
                access.lock();
            } else if (!access.tryLock()) {
                queue.unlock();
                throw inUse();
            }
        } finally {
            DeadlockDetector.end();
        }
    }

    /** From now on every thread waits for its turn. */
    public void share() {
        shared = true;
    }

    /** Whether a thread is waiting, which a long call should let in. */
    public boolean isWanted() {
        return access.hasQueuedThreads();
    }

    /** Whether this thread is in a call or an exclusive action. */
    public boolean isHeld() {
        return access.isHeldByCurrentThread();
    }

    /** The thread that is in a call or an exclusive action, if any. */
    @Nullable
    Thread holder() {
        return access.owner();
    }

    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException("This " + noun + " is closed. Use it before close(), or build a new one.");
        }
    }

    /** Whether it is neither closed nor failed. The caller holds the lock. */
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
        beginCall();
        closed = true;
        exit();
    }

    private IllegalStateException inUse() {
        return new IllegalStateException(
                "This " + noun + " is already in use, by another thread or by the code that called this."
                        + " Drive it from one thread at a time, use submit, send or betweenTicks from"
                        + " other threads, and give game methods what they need as parameters.");
    }
}
