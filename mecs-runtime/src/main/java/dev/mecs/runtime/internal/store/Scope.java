package dev.mecs.runtime.internal.store;

import dev.mecs.runtime.spi.Values;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether something that was handed out may still touch the store.
 *
 * <p>A game method's scope is open during one call, on one thread, and numbers its calls so that what one call was
 * handed expires with it. The host's scope never expires, and takes the {@link Guard} for each access instead.
 */
public final class Scope {
    private final Store store;
    private final String method;
    private final @Nullable Guard guard;
    private final boolean strict;
    private final boolean entitiesMove;
    private @Nullable Thread thread;
    // Odd while a call is open.
    private long call;
    private long stamp;

    private Scope(Store store, String method, @Nullable Guard guard, boolean strict, boolean entitiesMove) {
        this.store = store;
        this.method = method;
        this.guard = guard;
        this.strict = strict;
        this.entitiesMove = entitiesMove;
    }

    public static Scope ofHost(Store store, Guard guard) {
        return new Scope(store, "the host", guard, false, true);
    }

    /**
     * The scope of a game method.
     *
     * @param strict whether to reuse nothing, so that every kept accessor throws instead of showing another entity
     * @param entitiesMove whether the method can spawn, destroy or move entities
     */
    public static Scope ofMethod(Store store, String method, boolean strict, boolean entitiesMove) {
        return new Scope(store, method, null, strict, entitiesMove);
    }

    public Store store() {
        return store;
    }

    public String method() {
        return method;
    }

    public boolean strict() {
        return strict;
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
        call = (call + 1) | 1;
        stamp++;
    }

    public void close() {
        call += call & 1;
        stamp++;
    }

    public long call() {
        return call;
    }

    /** Whether that call is running, on this thread. The host's never is. */
    public boolean isRunning(long number) {
        return call == number && thread == Thread.currentThread();
    }

    /** Differs once the call has ended, or rows may have moved. */
    long stamp() {
        return stamp;
    }

    /** Whether an address that was found under that stamp is still good, for this thread. For the host none is. */
    boolean isCurrent(long someStamp) {
        return stamp == someStamp && thread == Thread.currentThread();
    }

    /** Whether any call of the method is running on this thread. */
    boolean isRunning() {
        return isRunning(call | 1);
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

    /** Begins an access by something that belongs to one call. */
    void enter(long number) {
        if (guard == null && number != call) {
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
