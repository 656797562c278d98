package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.server.save.RoomSaver;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Decides why a room closes, and what then becomes of its save. The first reason wins, except that a <i>pinned</i>
 * room, one that the host opened, stays open when empty, and a game that the host has ended never comes back. Any
 * thread may call it.
 */
final class RoomLifecycle {
    enum Outcome {
        /** The host ended the game, so its save is deleted. */
        ENDED,
        /** Nobody is in it, so it is saved until a client next asks for it. */
        IDLE,
        /** The server is stopping, so it is saved and resumed at the next start. */
        INTERRUPTED,
        /** Its state cannot be trusted, so its last good save stays. */
        FAILED
    }

    /** Why a room closes, and what its clients are told. */
    record Closing(
            Outcome outcome,
            CloseReason closeReason,
            @Nullable Throwable cause) {}

    private final ServerContext context;
    private final @Nullable RoomSaver saver;
    private final Runnable unregister;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final AtomicBoolean released = new AtomicBoolean();
    private volatile boolean pinned;
    private volatile boolean worthKeeping;
    private volatile @Nullable Closing endedByHost;
    private volatile @Nullable Closing closing;

    /** {@code unregister} runs when another room may have the name. */
    RoomLifecycle(ServerContext context, @Nullable RoomSaver saver, Runnable unregister) {
        this.context = context;
        this.saver = saver;
        this.unregister = unregister;
    }

    /** Keeps the room open while it is empty. It returns false if that comes too late. */
    synchronized boolean pin() {
        pinned = true;
        keep();
        return closing == null && endedByHost == null;
    }

    boolean isPinned() {
        return pinned;
    }

    /**
     * Makes the room keep its save when it falls empty. One that only watchers have seen leaves none. Once the room is
     * closing this has no effect, since it is then too late to take the save.
     */
    synchronized void keep() {
        if (closing == null) worthKeeping = true;
    }

    /** Notes that the host has ended the game. Only the first reason counts. */
    synchronized Closing markEnded(String reason) {
        if (endedByHost == null) endedByHost = new Closing(Outcome.ENDED, CloseReason.of(reason), null);
        return endedByHost;
    }

    boolean wasEnded() {
        return endedByHost != null;
    }

    synchronized void close(Closing why) {
        if (closing == null) closing = why;
    }

    /** Closes an empty room, unless it is pinned or still needs a save. It returns whether the room is closing. */
    synchronized boolean closeIdle(boolean saved) {
        if (!pinned && (saved || !worthKeeping)) {
            close(new Closing(Outcome.IDLE, CloseReason.of("The room is empty."), null));
        }
        return closing != null;
    }

    boolean isClosing() {
        return closing != null;
    }

    /** Why a room that is closing does so. */
    Closing reason() {
        Closing found = Objects.requireNonNull(closing);
        Closing end = endedByHost;
        return end == null || found.outcome == Outcome.FAILED ? found : end;
    }

    /** Keeps, marks or deletes the save, as the outcome requires. The result completes when the disk is done. */
    private CompletableFuture<?> updateSave(Outcome outcome) {
        if (saver == null) return CompletableFuture.completedFuture(null);
        long deadline = context.transport().now() + context.limits().timeout;
        return switch (outcome) {
            case INTERRUPTED -> saver.close(true);
            case FAILED -> saver.close(false).exceptionally(reported -> null);
            case IDLE -> worthKeeping ? saver.closeAndKeep(deadline) : saver.delete(deadline);
            case ENDED -> saver.delete(deadline);
        };
    }

    boolean isReleased() {
        return released.get();
    }

    /**
     * Updates the save, and then frees the room's name. Only the first call counts, since the name may then be another
     * room's.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to ended.
    void release(Outcome outcome, @Nullable Throwable failure) {
        if (released.getAndSet(true)) return;
        updateSave(outcome).whenComplete((unused, diskFailure) -> {
            context.stats().rooms.decrement();
            unregister.run();
            Throwable cause = failure != null ? failure : diskFailure;
            if (cause == null) {
                ended.complete(null);
            } else {
                ended.completeExceptionally(cause);
            }
        });
    }

    CompletableFuture<Void> ended() {
        return ended;
    }
}
