package dev.mecs.runtime.internal.schedule.staging;

import dev.mecs.runtime.spi.AwakeRows;
import dev.mecs.runtime.spi.GameDescriptor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Leads one worker of a simulation to the staging arrays and accessors of the thread that it is on. It is the only
 * object of the simulation that refers to those. A server's rooms change threads all the time, and each reference that
 * is then stored in a long-lived object costs the garbage collector a scan around it.
 */
public final class StagingArea {
    private final StagedGames games;
    private final AwakeRows awake = new AwakeRows();
    private @Nullable StagedGame staged;

    public StagingArea(GameDescriptor game) {
        games = StagedGames.of(game);
    }

    /** The rows of the running block that must run again. */
    public AwakeRows awake() {
        return awake;
    }

    /** Takes this thread's arrays for one of the game's methods, until {@link StagingBuffers#release}. */
    StagedMethod acquire(int position) {
        if (staged == null || !staged.buffers.isFreeForThisThread()) {
            staged = games.free();
            awake.flags = staged.buffers.kept;
        }
        StagedMethod method = staged.methodOrNew(position);
        staged.buffers.acquire();
        return method;
    }

    /** The method that was last acquired with that position. */
    StagedMethod method(int position) {
        return Objects.requireNonNull(staged).method(position);
    }

    RowSelection selection() {
        return Objects.requireNonNull(staged).buffers.selection;
    }
}
