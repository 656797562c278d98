package dev.mecs.runtime.internal.net.server;

import dev.mecs.runtime.internal.net.protocol.CloseReason;
import dev.mecs.runtime.internal.net.server.save.RoomSaver;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Decides why a room closes, and what then becomes of its save. The first reason wins, except that an empty room which
 * is pinned stays open, and a game that the host has ended never comes back. Any thread may call it.
 */
final class RoomLifecycle {
    enum Fate {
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
    record Closing(Fate fate, CloseReason ending, @Nullable Throwable cause) {}

    private final ServerContext context;
    private final @Nullable RoomSaver saver;
    private final Runnable unlist;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final AtomicBoolean released = new AtomicBoolean();
    private volatile boolean pinned;
    private volatile boolean worthKeeping;
    private volatile @Nullable Closing ordered;
    private volatile @Nullable Closing closing;

    /** {@code unlist} runs when another room may have the name. */
    RoomLifecycle(ServerContext context, @Nullable RoomSaver saver, Runnable unlist) {
        this.context = context;
        this.saver = saver;
        this.unlist = unlist;
    }

    /** Keeps the room open while it is empty. It gives false if that comes too late. */
    synchronized boolean pin() {
        pinned = true;
        worthKeeping = true;
        return closing == null && ordered == null;
    }

    boolean isPinned() {
        return pinned;
    }

    /** Without this, a room leaves no save when it falls empty. So it is with one that only watchers have seen. */
    void keep() {
        worthKeeping = true;
    }

    boolean isWorthKeeping() {
        return worthKeeping;
    }

    /** Notes that the host has ended the game. Only the first reason counts. */
    synchronized Closing order(String reason) {
        if (ordered == null) ordered = new Closing(Fate.ENDED, CloseReason.of(reason), null);
        return ordered;
    }

    boolean wasEnded() {
        return ordered != null;
    }

    synchronized void close(Closing why) {
        if (closing == null && !(pinned && why.fate == Fate.IDLE)) {
            closing = why;
        }
    }

    boolean isClosing() {
        return closing != null;
    }

    /** Why a room that is closing does so. */
    Closing reason() {
        Closing found = Objects.requireNonNull(closing);
        Closing end = ordered;
        return end == null || found.fate == Fate.FAILED ? found : end;
    }

    /** Leaves the folder as that end calls for. The result completes when the disk is done. */
    private CompletableFuture<?> store(Fate fate) {
        if (saver == null) return CompletableFuture.completedFuture(null);
        long deadline = context.port().now() + context.limits().timeout;
        return switch (fate) {
            case INTERRUPTED -> saver.close(true);
            case FAILED -> saver.close(false).exceptionally(reported -> null);
            case IDLE -> worthKeeping ? saver.putAway(deadline) : saver.delete(deadline);
            case ENDED -> saver.delete(deadline);
        };
    }

    boolean isReleased() {
        return released.get();
    }

    /**
     * Deals with the save, and then gives the name up. Only the first call counts, since the name may then be another
     * room's.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to ended.
    void release(Fate fate, @Nullable Throwable failure) {
        if (released.getAndSet(true)) return;
        store(fate).whenComplete((unused, diskFailure) -> {
            context.stats().rooms.decrement();
            unlist.run();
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
