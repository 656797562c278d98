package dev.mecs.runtime.internal.net.server.save;

import dev.mecs.runtime.internal.engine.HostedSimulation;
import dev.mecs.runtime.internal.engine.StoreSummary;
import dev.mecs.runtime.internal.memory.Heap;
import dev.mecs.runtime.internal.net.protocol.ServerTransport;
import dev.mecs.runtime.internal.net.server.seat.SavedRoom;
import dev.mecs.runtime.internal.snapshot.SnapshotData;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one room's save up to date. The snapshot is taken on the room's thread, between ticks, and written on another.
 * A room has at most one operation on the disk at a time, so an older save never replaces a newer one.
 */
public final class RoomSaver {
    private static final long RETRY_NANOS = 1_000_000_000;
    private static final long LAST_RETRY_NANOS = 200_000_000;

    /** What the saver needs of its room. Only {@link #diskFailed} may be called off the room's thread. */
    public interface Source {
        /** A number that differs whenever anything that a save holds does. */
        long version();

        SavedRoom seats();

        /** Reports a failure. {@code what} completes a sentence that starts with the room's name. */
        void diskFailed(String what, Throwable cause);
    }

    private interface DiskOperation {
        void run() throws IOException;
    }

    private final String room;
    private final HostedSimulation simulation;
    private final Source source;
    private final SaveFolder folder;
    private final SaveBudget budget;
    private final ServerTransport transport;
    private final long interval;

    // These are guarded by this object.
    private CompletableFuture<Void> disk = CompletableFuture.completedFuture(null);
    private @Nullable CompletableFuture<Void> requested;
    private long savedVersion = -1;
    private long due;
    private long lastDuration;
    private int failures;
    private boolean closed;

    /** The save is to lag behind the room by at most {@code interval} nanoseconds. */
    public RoomSaver(
            String room,
            HostedSimulation simulation,
            Source source,
            SaveFolder folder,
            SaveBudget budget,
            ServerTransport transport,
            long interval) {
        this.room = room;
        this.simulation = simulation;
        this.source = source;
        this.folder = folder;
        this.budget = budget;
        this.transport = transport;
        this.interval = interval;
        due = transport.now() + (long) (budget.nextPhase() * period());
    }

    /**
     * The time between the starts of two saves. It is the interval less a margin and the last write's duration, so that
     * the next save is on the disk before the last is too old.
     */
    private long period() {
        return Math.max(interval / 5, interval - interval / 5 - lastDuration);
    }

    /** Has the room saved as soon as may be. The result completes once its present state is on the disk. */
    public synchronized CompletableFuture<Void> request() {
        if (closed) {
            return CompletableFuture.failedFuture(new IllegalStateException("Room " + room + " has closed."));
        }
        if (requested == null) requested = new CompletableFuture<>();
        return requested;
    }

    /** Whether the disk has the room as it is now. */
    public synchronized boolean isCurrent() {
        return disk.isDone() && savedVersion == source.version();
    }

    /** Makes the next save due at once, unless saves are failing, when the retry delay applies. */
    public synchronized void makeDue(long now) {
        if (failures == 0) due = now;
    }

    /** Starts a save if one is due. The room calls this in each turn. */
    public void poll(long now) {
        boolean periodic;
        synchronized (this) {
            periodic = now - due >= 0;
            if (!disk.isDone() || (!periodic && requested == null)) return;
        }
        if (trySave(now, now) && periodic) {
            synchronized (this) {
                // In whole periods, so that the rooms stay spread out.
                if (now - due >= 0) due += ((now - due) / period() + 1) * period();
            }
        }
    }

    /**
     * Takes the room's last snapshot, whose write is tried until the deadline. It returns false while it must wait for
     * the heap or the disk, and is then called again.
     */
    public boolean trySaveLast(long now, long deadline) {
        synchronized (this) {
            if (!disk.isDone() || (disk.isCompletedExceptionally() && now - due < 0 && now - deadline < 0)) {
                return false;
            }
        }
        if (!trySave(now, deadline)) return false;
        synchronized (this) {
            return !disk.isCompletedExceptionally() || now - deadline >= 0;
        }
    }

    /** Starts a save unless nothing has changed. It returns false if the budget does not allow one now. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the futures that are completed here.
    private boolean trySave(long now, long deadline) {
        long version = source.version();
        boolean unchanged = isCurrent();
        long size = unchanged ? 0 : StoreSummary.snapshotBytes(simulation.world());
        if (!unchanged && !budget.tryAcquire(this, size)) return false;
        CompletableFuture<Void> done = new CompletableFuture<>();
        CompletableFuture<Void> asked;
        synchronized (this) {
            if (closed) {
                if (!unchanged) budget.release(size);
                return true;
            }
            disk = done;
            asked = requested;
            requested = null;
        }
        if (asked != null) pass(done, asked);
        if (unchanged) {
            done.complete(null);
            return true;
        }
        snapshotAndWrite(size, deadline).whenComplete((unused, failure) -> {
            budget.release(size);
            try {
                recordOutcome(version, transport.now() - now, failure);
            } finally {
                complete(done, failure);
            }
        });
        return true;
    }

    private CompletableFuture<Void> snapshotAndWrite(long size, long deadline) {
        try {
            Heap.checkSpace(size, "a snapshot of the room");
            SnapshotData snapshot = SnapshotData.of(simulation.snapshot())
                    .withSeats(source.seats().encode());
            return attempt(() -> folder.write(room, snapshot, budget::progress), deadline);
        } catch (IllegalStateException | OutOfMemoryError heapFull) {
            return CompletableFuture.failedFuture(heapFull);
        }
    }

    private void recordOutcome(long version, long duration, @Nullable Throwable failure) {
        synchronized (this) {
            failures = failure == null ? 0 : failures + 1;
            if (failure == null) {
                savedVersion = version;
                lastDuration = duration;
            } else {
                due = transport.now() + Math.min(period(), RETRY_NANOS * failures);
            }
        }
        if (failure != null) source.diskFailed("could not be saved.", failure);
    }

    /** Runs an operation on a thread that may block, and again after each failure until the deadline. */
    private CompletableFuture<Void> attempt(DiskOperation operation, long deadline) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        attempt(operation, deadline, done);
        return done;
    }

    private void attempt(DiskOperation operation, long deadline, CompletableFuture<Void> done) {
        transport.offload(() -> {
            try {
                budget.progress();
                operation.run();
            } catch (IOException | RuntimeException | Error e) {
                if (transport.now() - deadline < 0) {
                    transport.schedule(() -> attempt(operation, deadline, done), LAST_RETRY_NANOS);
                } else {
                    done.completeExceptionally(e);
                }
                return;
            }
            done.complete(null);
        });
    }

    /**
     * Saves no more. The result completes as the last save does.
     *
     * @param upToDate whether that save has the room's last state, and so answers any request that is still open
     */
    public CompletableFuture<Void> close(boolean upToDate) {
        CompletableFuture<Void> last;
        CompletableFuture<Void> asked;
        synchronized (this) {
            closed = true;
            last = disk;
            asked = requested;
            requested = null;
        }
        if (asked != null && upToDate) {
            pass(last, asked);
        } else if (asked != null) {
            asked.completeExceptionally(new IllegalStateException("Room " + room + " closed before it was saved."));
        }
        return last;
    }

    /** Closes, and leaves the save to be resumed when a client next asks for it. */
    public CompletableFuture<Void> closeAndKeep(long deadline) {
        return after(close(true), () -> folder.markClosed(room), "could not be marked as closed.", deadline);
    }

    /** Closes, and deletes the save. */
    public CompletableFuture<Void> delete(long deadline) {
        return after(
                close(false), () -> folder.delete(room), "has ended, but its save could not be deleted.", deadline);
    }

    private CompletableFuture<Void> after(
            CompletableFuture<Void> last, DiskOperation operation, String ifItFails, long deadline) {
        return last.exceptionally(reported -> null)
                .thenCompose(unused -> attempt(operation, deadline).whenComplete((nothing, failure) -> {
                    if (failure != null) source.diskFailed(ifItFails, failure);
                }));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the other future.
    private static void pass(CompletableFuture<Void> from, CompletableFuture<Void> to) {
        from.whenComplete((unused, failure) -> complete(to, failure));
    }

    private static void complete(CompletableFuture<Void> future, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(null);
        } else {
            future.completeExceptionally(failure);
        }
    }
}
