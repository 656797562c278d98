package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.spi.Values;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether something that was handed out may still touch the store.
 *
 * <p>A game method's scope is open during one call, on one thread. Its stamp rises with each call and each edit, so the
 * stamp under which something was handed out tells whether that has expired, and whether its row may have moved. The
 * host's scope never expires, and takes the {@link Guard} for each access instead.
 */
public final class Scope {
    private static final long CLOSED = Long.MAX_VALUE;

    private final Store store;
    private final String method;
    private final @Nullable Guard guard;
    private final boolean entitiesMove;
    private @Nullable Thread thread;
    // The first stamp of the open call.
    private long call = CLOSED;
    private long stamp;

    private Scope(Store store, String method, @Nullable Guard guard, boolean entitiesMove) {
        this.store = store;
        this.method = method;
        this.guard = guard;
        this.entitiesMove = entitiesMove;
    }

    public static Scope ofHost(Store store, Guard guard) {
        return new Scope(store, "the host", guard, true);
    }

    /**
     * The scope of a game method.
     *
     * @param entitiesMove whether the method can spawn, destroy or move entities
     */
    public static Scope ofMethod(Store store, String method, boolean entitiesMove) {
        return new Scope(store, method, null, entitiesMove);
    }

    public Store store() {
        return store;
    }

    public String method() {
        return method;
    }

    boolean entitiesMove() {
        return entitiesMove;
    }

    boolean isHost() {
        return guard != null;
    }

    /** Begins a call on this thread, and ends the one before it. */
    public void open() {
        Thread current = Thread.currentThread();
        if (thread != current) {
            thread = current;
        }
        call = ++stamp;
    }

    public void close() {
        call = CLOSED;
        stamp++;
    }

    /** Differs for each call. */
    public long call() {
        return call;
    }

    /** Whether the call that had this stamp is running, on this thread. The host's never is. */
    public boolean isRunning(long someStamp) {
        return someStamp >= call && thread == Thread.currentThread();
    }

    /** Differs once the call has ended, or rows may have moved. */
    public long stamp() {
        return stamp;
    }

    /** Whether an address that was found under that stamp is still good, for this thread. For the host none is. */
    boolean isCurrent(long someStamp) {
        return stamp == someStamp && thread == Thread.currentThread();
    }

    /** Whether any call of the method is running on this thread. */
    boolean isRunning() {
        return isRunning(stamp);
    }

    /** Begins an access by something that belongs to any call of the method. */
    public void enter() {
        if (guard != null) {
            guard.enter();
        } else if (!isRunning()) {
            throw Values.kept(method);
        }
    }

    void enterToChange() {
        if (guard != null) {
            guard.enterToChange();
        } else {
            enter();
        }
    }

    /** Begins an access by something that belongs to the call that had this stamp. */
    void enter(long someStamp) {
        if (guard == null && someStamp < call) {
            throw Values.kept(method);
        }
        enter();
    }

    /** An edit has stopped halfway. In a game method the exception fails the tick, which has the same effect. */
    void fail(Throwable cause) {
        if (guard != null) {
            guard.fail(cause);
        }
    }

    void exitAfterChange() {
        stamp++;
        exit();
    }

    void exit() {
        if (guard != null) {
            guard.exit();
        }
    }
}
