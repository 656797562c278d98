package dev.mecs.runtime.internal.engine;

import dev.mecs.runtime.TickException;
import dev.mecs.runtime.internal.dev.DevHooks;

/**
 * Runs ticks in dev mode, where one that throws leaves no trace: the simulation goes back to just before it, keeps its
 * input, and runs no tick until it is told to try again.
 */
final class FailurePause {
    private final Rewinder rewinder;
    private volatile boolean paused;

    FailurePause(Rewinder rewinder) {
        this.rewinder = rewinder;
    }

    boolean isPaused() {
        return paused;
    }

    void retry() {
        paused = false;
    }

    /** Returns false if the tick threw. */
    boolean tick(LoadedGame game) {
        game.checkpoint().keep();
        try {
            game.schedule.tick();
            return true;
        } catch (TickException failure) {
            rewinder.undoTick(game);
            game.world.inputQueue().putBack();
            paused = true;
            DevHooks.get().tickFailed(failure);
            return false;
        }
    }
}
