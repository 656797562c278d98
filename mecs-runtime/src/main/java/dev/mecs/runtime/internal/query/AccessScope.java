package dev.mecs.runtime.internal.query;

import dev.mecs.runtime.internal.concurrent.SimulationLock;
import dev.mecs.runtime.internal.storage.ColumnSet;
import dev.mecs.runtime.internal.storage.RowMover;
import dev.mecs.runtime.internal.storage.Store;
import dev.mecs.runtime.internal.storage.Table;
import dev.mecs.runtime.spi.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an accessor, a query or a {@code Commands} that was handed out may still touch the store.
 *
 * <p>A game method's scope is open during one run of its loop, on one thread. A method that could keep what it is
 * handed has a run for each call. The <i>stamp</i> is a counter that rises with each run and each edit, so the stamp
 * under which something was handed out tells whether that has expired, and whether its row may have moved. The host's
 * scope never expires, and takes the {@link SimulationLock} for each access instead.
 */
public final class AccessScope implements RowMover.Listener {
    private static final long CLOSED = Long.MAX_VALUE;
    /** Not 0, which a subclass of {@code Thread} may well give as its id. */
    private static final long NO_THREAD = Long.MIN_VALUE;

    private static final RowMover.Listener[] NO_LISTENERS = {};

    private final Store store;
    private final String method;
    private final @Nullable SimulationLock lock;
    private final boolean entitiesMove;
    private List<ColumnSet> written = List.of();
    // Its id. Storing a reference costs the garbage collector work, and a room may change threads in each tick.
    private long thread = NO_THREAD;
    // The first stamp of the open call.
    private long call = CLOSED;
    private long stamp;
    private boolean replaced;

    // Those who hear of the open call's edits. The array is reused, since a call may come for each message.
    private RowMover.Listener[] listeners = NO_LISTENERS;
    private int listenerCount;

    private AccessScope(Store store, String method, @Nullable SimulationLock lock, boolean entitiesMove) {
        this.store = store;
        this.method = method;
        this.lock = lock;
        this.entitiesMove = entitiesMove;
    }

    public static AccessScope ofHost(Store store, SimulationLock lock) {
        return new AccessScope(store, "the host", lock, true);
    }

    /**
     * The scope of a game method.
     *
     * @param entitiesMove whether the method can spawn, destroy or move entities
     */
    public static AccessScope ofMethod(Store store, String method, boolean entitiesMove) {
        return new AccessScope(store, method, null, entitiesMove);
    }

    public Store store() {
        return store;
    }

    public String method() {
        return method;
    }

    public boolean entitiesMove() {
        return entitiesMove;
    }

    /** Notes that the method has a writer which changes these columns in place. */
    void noteWriter(ColumnSet columnSet) {
        written = new ArrayList<>(written);
        written.add(columnSet);
    }

    boolean writes(ColumnSet columnSet) {
        return written.contains(columnSet);
    }

    boolean isHost() {
        return lock != null;
    }

    /** Begins a call on this thread, and ends the one before it. */
    public void open() {
        thread = Thread.currentThread().getId();
        call = ++stamp;
    }

    public void close() {
        call = CLOSED;
        stamp++;
        if (listenerCount > 0) {
            listenerCount = 0;
            store.rows().listen(null);
        }
    }

    /** Tells a listener of each row that the rest of this call changes. */
    void listenUntilClosed(RowMover.Listener listener) {
        if (listenerCount == listeners.length) {
            listeners = Arrays.copyOf(listeners, listenerCount + 1);
        }
        listeners[listenerCount++] = listener;
        store.rows().listen(this);
    }

    @Override
    public void changing(Table table, int tableRow) {
        for (int i = 0; i < listenerCount; i++) {
            listeners[i].changing(table, tableRow);
        }
    }

    /** Differs for each call. */
    public long call() {
        return call;
    }

    /** Throws unless the call that had this stamp is running, on this thread. The host's never is. */
    void checkRunning(long someStamp) {
        if (someStamp < call || thread != Thread.currentThread().getId()) {
            throw Values.kept(method);
        }
    }

    /** Throws unless some call of the method is running on this thread. */
    public void checkRunning() {
        checkRunning(stamp);
    }

    /** Differs once the call has ended, or rows may have moved. */
    public long stamp() {
        return stamp;
    }

    /** Whether an address that was found under that stamp is still good, for this thread. For the host none is. */
    boolean isCurrent(long someStamp) {
        return stamp == someStamp && thread == Thread.currentThread().getId();
    }

    void checkCurrent(long someStamp) {
        if (stamp != someStamp || thread != Thread.currentThread().getId()) {
            throw Values.kept(method);
        }
    }

    /** Begins an access by something that belongs to any call of the method. */
    public void enter() {
        if (lock != null) {
            lock.enter();
            checkNotReplaced(lock);
        } else {
            checkRunning();
        }
    }

    public void enterToChange() {
        if (lock != null) {
            lock.enterToChange();
            checkNotReplaced(lock);
        } else {
            enter();
        }
    }

    /** Begins an access by something that belongs to the call that had this stamp. */
    void enter(long someStamp) {
        if (lock != null) {
            lock.enter();
            checkNotReplaced(lock);
        } else {
            checkRunning(someStamp);
        }
    }

    /** Ends the host's scope, since a reload is about to free its store. The caller holds the lock. */
    public void markReplaced() {
        replaced = true;
    }

    private void checkNotReplaced(SimulationLock entered) {
        if (replaced) {
            entered.exit();
            throw new IllegalStateException("This query or accessor is from before a reload. Ask for it again. On a"
                    + " thread that may meet a reload, do both inside betweenTicks.");
        }
    }

    /** An edit has stopped halfway. In a game method the exception fails the tick, which has the same effect. */
    public void fail(Throwable cause) {
        if (lock != null) {
            lock.fail(cause);
        }
    }

    public void exitAfterChange() {
        stamp++;
        exit();
    }

    void exit() {
        if (lock != null) {
            lock.exit();
        }
    }
}
